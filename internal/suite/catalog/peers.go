//go:build peers && cgo

package catalog

import (
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/scenarios"
	"example.com/dodbench/soa"
)

func init() {
	for s, builder := range map[*Scenario]Builder{
		rockets:   build(scenarios.NewRockets, soa.NewRocketsC),
		particles: build(scenarios.NewParticles, soa.NewParticlesC),
		scene:     build(scenarios.NewScene, soa.NewSceneC),
	} {
		s.Forms = append(s.Forms, Form{
			Name: "c", Family: suite.SoA, Parent: "soa-simd", Build: builder, Vector: true,
			Change: "The same algorithm on the same columns, in C that is compiled for this processor.",
		})
	}
}

package catalog

import (
	"example.com/dodbench/aos"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/oop"
	"example.com/dodbench/scenarios"
	"example.com/dodbench/soa"
)

var _ = register(Scenario{
	Name:     "guards",
	Place:    11,
	Question: "How should a behavior tree run for thousands of agents?",
	Entity:   "guard",
	Idea: "Guards patrol, investigate, chase, attack, flee and heal by one behavior tree. " +
		"Most forms take one guard at a time through the tree; the batch forms take all guards through one node at a time.",
	Params:      scenarios.GuardParams(),
	Forms:       guardsForms(),
	PeakBytes:   3200,
	MaxN:        256 * kilo,
	SettleTicks: 16,

	Quick: Cases{Sizes: []int{kilo, 4 * kilo}, Simulated: []int{kilo}},
	Default: Cases{
		Sizes: []int{16, 128, kilo, 4 * kilo, 16 * kilo}, Simulated: []int{kilo, 4 * kilo}, FramesAt: kilo,
		Sweeps: []Sweep{
			{"nodes", kilo, []float64{38, 158, 542}},
			{"trees", 2 * kilo, []float64{1, 16, 256}},
		},
	},
	Full: Cases{
		Sizes: doubling(1, 128*kilo), Simulated: quadrupling(64, 16*kilo),
		Sweeps: []Sweep{
			{"nodes", 4 * kilo, []float64{38, 46, 62, 94, 158, 286, 542}},
			{"trees", 16 * kilo, []float64{1, 4, 16, 64, 256, 1024}},
		},
	},
})

func guardsForms() []Form {
	input := scenarios.NewGuards
	return []Form{
		{
			Name: "object", Family: suite.OOP, Build: build(input, oop.NewGuardsObject), Skip: tooManyObjects,
			Dispatch: Call{"bt/object.go", "child.tick(a)"},
			Change:   "Every guard has its own tree of objects.",
		},
		{
			Name: "shared", Family: suite.OOP, Parent: "object", Build: build(input, oop.NewGuardsShared),
			Dispatch: Call{"bt/sharednodes.go", "c.node.tick(r)"},
			Change:   "One tree of objects, with each guard's state in a small record.",
		},
		{
			Name: "flat", Family: suite.AoS, Parent: "shared", Build: build(input, aos.NewGuardsFlat),
			Change: "The tree is an array in pre-order, run by jumps and not by calls.",
		},
		{
			Name: "ifs", Family: suite.AoS, Parent: "flat", Build: build(input, aos.NewGuardsIfs),
			Change: "No tree: the same decisions, written out as ifs.",
		},
		{
			Name: "batch-aos", Family: suite.AoS, Parent: "flat", Build: build(input, aos.NewGuardsBatch),
			Change: "Each node is visited once, with a bit set of the guards that reach it.",
		},
		{
			Name: "batch", Family: suite.SoA, Parent: "batch-aos", Build: build(input, soa.NewGuards),
			Change: "Each leaf is called once too, and loops over columns.",
		},
		{
			Name: "batch-simd", Family: suite.SoA, Parent: "batch", Build: build(input, soa.NewGuardsSIMD), Vector: true,
			Change: "The leaves use vector instructions, with the sets as masks.",
		},
		{
			Name: "batch-par", Family: suite.SoA, Parent: "batch-simd", Build: build(input, soa.NewGuardsParallel), Vector: true, Parallel: true,
			Change: "Every core takes some of the guards, once there are enough of them.",
		},
	}
}

// tooManyObjects covers what PeakBytes, which is for the default tree, does not.
func tooManyObjects(c scenarios.Config) string {
	const most = 10e6
	if float64(c.N)*c.Set["nodes"] > most {
		return "where a tree for each guard would be more than 10 million objects"
	}
	return ""
}

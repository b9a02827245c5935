//go:build peers && cgo

package soa

// The forms named c: the columns of soa-simd, with one call into C for each tick.

import (
	"example.com/dodbench/internal/forms/peers"
	"example.com/dodbench/scenarios"
)

type cFleet struct{ *vectorFleet }

// NewRocketsC returns the form c of rockets.
func NewRocketsC(in *scenarios.Rockets) scenarios.Fleet { return cFleet{newVectorFleet(in)} }

func (f cFleet) Tick() { peers.Fly(&f.flight, f.relaunch()) }

type cParticles struct{ *vectorParticles }

// NewParticlesC returns the form c of particles.
func NewParticlesC(in *scenarios.Particles) scenarios.Form[[]scenarios.Particle] {
	return cParticles{NewParticlesSIMD(in).(*vectorParticles)}
}

func (c cParticles) Tick() {
	bursts, lives, id := c.in.Emission(c.tick)
	c.tick++
	peers.Spark(&c.sparks, bursts, lives, id)
}

type cScene struct{ *vectorScene }

// NewSceneC returns the form c of scene. C updates and culls; the moves are the
// same Go in every form.
func NewSceneC(in *scenarios.Scene) scenarios.Form[[]scenarios.SceneNode] {
	return cScene{newVectorScene(newSceneByDepth(in))}
}

func (s cScene) Tick() {
	s.move()
	s.updateAndCull(len(s.id))
}

func (s cScene) Stages() []scenarios.Stage {
	return []scenarios.Stage{
		{Name: "move", Run: s.move},
		{Name: "update", Run: func() { peers.Scene(&s.hierarchy, len(s.id), &s.spheres, 0) }},
		{Name: "cull", Run: func() { s.updateAndCull(0) }},
	}
}

func (s cScene) updateAndCull(updated int) {
	s.spheres.Planes = *s.nextView()
	s.visible = peers.Scene(&s.hierarchy, updated, &s.spheres, len(s.id))
}

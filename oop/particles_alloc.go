package oop

// particles, without a pool: every birth allocates an object, and every death
// leaves one to the collector.
//
//	list  [type|ptr][type|ptr]       [type|ptr] ...    16 bytes each
//	            |         |                |
//	heap  [live 32] [live 32] [garbage] [live 32] ...
//
// A tick uses 16 + 32 bytes per particle, and allocates 32 per birth.
// The hot loop is survivors in particles.go.

import "example.com/dodbench/scenarios"

type allocatedParticles struct{ particleSystem }

// NewParticlesAllocating returns the form oop-alloc of particles.
func NewParticlesAllocating(in *scenarios.Particles) scenarios.Form[[]scenarios.Particle] {
	s := &allocatedParticles{particleSystem{in: in, effects: make([]effect, in.N)}}
	for i, p := range in.Start() {
		s.effects[i] = &particle{p}
	}
	return s
}

func (s *allocatedParticles) Tick() {
	effects := s.survivors()
	bursts, lives, id := s.in.Emission(s.tick)
	for _, b := range bursts {
		for i, life := range lives[:b.Count] {
			p := new(particle)
			p.Pos, p.Vel, p.Life, p.ID = b.Pos, b.Vel.Add(s.in.Spray[i]), int32(life), id+uint32(i)
			effects = append(effects, p)
		}
		lives, id = lives[b.Count:], id+b.Count
	}
	s.effects = effects
	s.tick++
}

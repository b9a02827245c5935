package oop

// particles: a list of interface values, and a pool that hands out its objects
// in rotation. By the time an object's turn comes again its particle is dead, so
// there is no free list, and a fresh heap stays in the order it is visited.
//
//	list  [type|ptr][type|ptr]    [type|ptr] ...    16 bytes each
//	            |         |             |
//	heap  [live 32] [live 32] [dead] [live 32] ...
//
// A tick uses 16 + 32 bytes per particle, and fetches the dead between them too.

import "example.com/dodbench/scenarios"

// An effect is anything that a particle system can hold.
type effect interface {
	update() (alive bool)
	state() scenarios.Particle
}

type particle struct{ scenarios.Particle }

func (p *particle) update() (alive bool) {
	if p.Life--; p.Life <= 0 {
		return false
	}
	vel := p.Vel.Scale(scenarios.ParticleDrag)
	vel.Y -= scenarios.ParticleFall
	p.Pos, p.Vel = p.Pos.Add(vel.Scale(scenarios.TickSeconds)), vel
	return true
}

func (p *particle) state() scenarios.Particle { return p.Particle }

// particleSystem is what the pooling and the allocating forms share.
type particleSystem struct {
	in      *scenarios.Particles
	tick    int
	effects []effect
}

// survivors is the operation and the filter.
func (s *particleSystem) survivors() []effect {
	effects, kept := s.effects, 0
	for _, e := range effects {
		if e.update() {
			effects[kept] = e
			kept++
		}
	}
	return effects[:kept]
}

func (s *particleSystem) Snapshot() []scenarios.Particle {
	all := make([]scenarios.Particle, len(s.effects))
	for i, e := range s.effects {
		all[i] = e.state()
	}
	return all
}

type pooledParticles struct {
	particleSystem
	pool []*particle // the births of MaxLife ticks
}

// NewParticles returns the forms oop and oop-aged of particles.
func NewParticles(in *scenarios.Particles, heap Heap) scenarios.Form[[]scenarios.Particle] {
	return newPooledParticles(in, heap)
}

func newPooledParticles(in *scenarios.Particles, heap Heap) *pooledParticles {
	s := &pooledParticles{particleSystem{in: in, effects: make([]effect, in.N)}, make([]*particle, in.MaxLife*in.Births)}
	for _, i := range heap.birthOrder(in.Seed, len(s.pool)) {
		s.pool[i] = new(particle)
	}
	for i, p := range in.Start() {
		s.pool[p.ID].Particle = p
		s.effects[i] = s.pool[p.ID]
	}
	return s
}

func (s *pooledParticles) Tick() {
	effects := s.survivors()
	bursts, lives, id := s.in.Emission(s.tick)
	free := s.pool[s.tick%s.in.MaxLife*s.in.Births:]
	for _, b := range bursts {
		for i, life := range lives[:b.Count] {
			p := free[i]
			p.Pos, p.Vel, p.Life, p.ID = b.Pos, b.Vel.Add(s.in.Spray[i]), int32(life), id+uint32(i)
			effects = append(effects, p)
		}
		lives, free, id = lives[b.Count:], free[b.Count:], id+b.Count
	}
	s.effects = effects
	s.tick++
}

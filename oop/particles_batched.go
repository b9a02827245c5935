package oop

// particles, on the aged heap with early loads, for the births too.
//
//	fetch   [x . . .] [x . . .] [x . . .] ...    one load from each particle of a batch
//	update  [x x x x] [x x x x] [x x x x] ...    and then the work, on lines that have arrived
//
// A tick fetches what oop-aged does, but its misses overlap. See objectsPerBatch.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

type batchedParticles struct {
	*pooledParticles
	fetched int32
}

// NewParticlesBatched returns the form oop-batched of particles.
func NewParticlesBatched(in *scenarios.Particles) scenarios.Form[[]scenarios.Particle] {
	return &batchedParticles{pooledParticles: newPooledParticles(in, Aged)}
}

func (s *batchedParticles) Tick() {
	effects, kept := s.effects, 0
	for batch := range slices.Chunk(effects, objectsPerBatch) {
		s.fetched = fetchParticles(batch)
		for _, e := range batch {
			if e.update() {
				effects[kept] = e
				kept++
			}
		}
	}
	s.emit(effects[:kept])
}

// emit appends the tick's births. Each burst is a batch.
func (s *batchedParticles) emit(effects []effect) {
	bursts, lives, id := s.in.Emission(s.tick)
	free := s.pool[s.tick%s.in.MaxLife*s.in.Births:]
	for _, b := range bursts {
		for _, p := range free[:b.Count] {
			s.fetched = p.Life
		}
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

func fetchParticles(batch []effect) (sum int32) {
	for _, e := range batch {
		if object, ok := e.(*particle); ok {
			sum += object.Life
		}
	}
	return sum
}

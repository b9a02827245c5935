package oop

// health, on the aged heap with early loads.
//
//	fetch   [x . . .] [x . . .] [x . . .] ...    one load from each creature of a batch
//	update  [x x x x] [x x x x] [x x x x] ...    and then the work, on lines that have arrived
//
// A tick fetches what oop-aged does, but its misses overlap. See objectsPerBatch.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

type batchedPopulation struct {
	*population
	fetched int32
}

// NewHealthBatched returns the form oop-batched of health.
func NewHealthBatched(in *scenarios.Health) scenarios.Form[[]scenarios.Creature] {
	return &batchedPopulation{population: newPopulation(in, Aged)}
}

func (p *batchedPopulation) Tick() {
	for _, hit := range p.in.Hits(p.tick) {
		p.mortals[hit.ID].takeHit(hit.Damage)
	}
	p.tick++
	for batch := range slices.Chunk(p.mortals, objectsPerBatch) {
		p.fetched = fetchCreatures(batch)
		for _, m := range batch {
			m.update()
		}
	}
}

func fetchCreatures(batch []mortal) (sum int32) {
	for _, m := range batch {
		if object, ok := m.(*creature); ok {
			sum += object.Wait
		}
	}
	return sum
}

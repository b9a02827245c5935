package oop

// rockets, on the aged heap with early loads.
//
//	fetch   [x . . .] [x . . .] [x . . .] ...    one load from each rocket of a batch
//	update  [x x x x] [x x x x] [x x x x] ...    and then the work, on lines that have arrived
//
// A tick fetches what oop-aged does, but its misses overlap. See objectsPerBatch.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

type batchedFleet struct {
	*fleet
	fetched float32
}

// NewRocketsBatched returns the form oop-batched of rockets.
func NewRocketsBatched(in *scenarios.Rockets) scenarios.Fleet {
	return &batchedFleet{fleet: newFleet(in, Aged)}
}

func (f *batchedFleet) Tick() {
	f.in.Relaunch(f.fleet, f.tick)
	f.tick++
	for batch := range slices.Chunk(f.flyers, objectsPerBatch) {
		f.fetched = fetchRockets(batch)
		for _, flyer := range batch {
			flyer.update()
		}
	}
}

func fetchRockets(batch []flyer) (sum float32) {
	for _, flyer := range batch {
		if object, ok := flyer.(*rocket); ok {
			sum += object.Mass
		}
	}
	return sum
}

package oop

// alarm, on the aged heap with early loads.
//
//	fetch   [x . . .] [x . . .] [x . . .] ...    one load from each lookout of a batch
//	update  [x x x x] [x x x x] [x x x x] ...    and then the work, on lines that have arrived
//
// A tick fetches what oop-aged does, but its misses overlap. See objectsPerBatch.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

type batchedOutpost struct {
	*outpost
	fetched uint32
}

// NewAlarmBatched returns the form oop-batched of alarm.
func NewAlarmBatched(in *scenarios.Alarm) scenarios.Form[[]scenarios.Lookout] {
	return &batchedOutpost{outpost: newOutpost(in, Aged)}
}

func (g *batchedOutpost) Tick() {
	in, tick := g.in, g.tick
	for batch := range slices.Chunk(g.lookouts, objectsPerBatch) {
		g.fetched = fetchLookouts(batch)
		if tick%scenarios.AlarmTicks == 0 {
			for _, s := range batch {
				s.hear(in)
			}
		}
		for _, s := range batch {
			s.update(in, tick)
		}
	}
	g.tick++
}

func fetchLookouts(batch []alarmed) (sum uint32) {
	for _, s := range batch {
		if object, ok := s.(*lookout); ok {
			sum += object.Wait
		}
	}
	return sum
}

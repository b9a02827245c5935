package oop

// states, sorted and with early loads.
//
//	fetch   [x . . .] [x . . .] [x . . .] ...    one load from each sentry of a batch
//	update  [x x x x] [x x x x] [x x x x] ...    and then the work, on lines that have arrived
//
// A tick fetches what oop-sorted does, but its misses overlap. See objectsPerBatch.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

type batchedGarrison struct {
	*sortedGarrison
	fetched uint32
}

// NewStatesBatched returns the form oop-batched of states.
func NewStatesBatched(in *scenarios.States) scenarios.Form[[]scenarios.Sentry] {
	return &batchedGarrison{sortedGarrison: newSortedGarrison(in)}
}

func (g *batchedGarrison) Tick() {
	g.perceive()
	movers := g.movers[:0]
	for name, state := range sentryStates {
		// Backward, so that a removal swaps in a sentry that is done.
		list := g.lists[name]
		for end := len(list); end > 0; end -= objectsPerBatch {
			batch := list[max(0, end-objectsPerBatch):end]
			for _, s := range batch {
				g.fetched = uint32(s.Alarm) + s.Rested // both ends of the body, which may lie in two lines
			}
			for i, s := range slices.Backward(batch) {
				if next := state.update(s, &g.scene); next != nil {
					s.state = next
					movers = append(movers, s)
					batch[i] = list[len(list)-1]
					list = list[:len(list)-1]
				}
			}
		}
		g.lists[name] = list
	}
	g.enlist(movers)
}

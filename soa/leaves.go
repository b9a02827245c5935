package soa

// leaves: the interleaved walks of aos/leaves_interleaved.go, with the workers in columns.
//
//	place  [p][p][p][p] ...    4 bytes each
//	need   [n][n][n][n] ...    1 byte each, and all that the tree's tests read
//	doing  [d][d][d][d] ...    1 byte each
//
// A tick uses 6 bytes of a worker, and the same 32 lines of a table as the other forms.

import (
	"example.com/dodbench/bt"
	"example.com/dodbench/internal/forms/workshop"
	"example.com/dodbench/scenarios"
)

type workerColumns struct {
	in          *scenarios.Leaves
	tick        uint32
	crowd       *bt.Crowd
	place       []uint32
	need, doing []uint8
	walks       []uint32 // of the action in progress
}

// NewLeaves returns the form batch of leaves.
func NewLeaves(in *scenarios.Leaves) scenarios.Form[[]scenarios.Worker] {
	c := &workerColumns{
		in: in, place: make([]uint32, in.N), need: make([]uint8, in.N), doing: make([]uint8, in.N),
		walks: make([]uint32, in.N),
	}
	for id := range in.N {
		w := in.Worker(id)
		c.place[id], c.need[id], c.doing[id] = w.Place, w.Need, w.Doing
	}
	needBelow := func(limit uint8) bt.Condition {
		return bt.Condition{Test: func(a bt.Agent) bool { return c.need[a] < limit }}
	}
	c.crowd = workshop.NewCrowd(in.N, bt.Batch, needBelow, func(action uint8) bt.Action {
		return bt.Action{TickSet: func(workers, _, done, _ bt.Set) { c.act(action, workers, done) }}
	})
	return c
}

func (c *workerColumns) Tick() {
	c.crowd.Tick()
	c.tick++
}

func (c *workerColumns) act(action uint8, workers, done bt.Set) {
	walks := c.walks[:0]
	for a := range workers.All() {
		walks = append(walks, c.place[a]+c.tick)
	}
	walkAll(c.in.Tables[action], walks)
	for a := range workers.All() {
		c.place[a], c.need[a], c.doing[a] = walks[0], scenarios.NextNeed(c.need[a], walks[0]), action
		walks = walks[1:]
	}
	copy(done.Bits, workers.Bits)
}

func walkAll(table scenarios.LeafTable, walks []uint32) {
	for range scenarios.LeafSteps {
		for i, place := range walks {
			walks[i] = table.Step(place)
		}
	}
}

func (c *workerColumns) Snapshot() []scenarios.Worker {
	all := make([]scenarios.Worker, c.in.N)
	for id := range all {
		all[id] = scenarios.Worker{Place: c.place[id], Need: c.need[id], Doing: c.doing[id]}
	}
	return all
}

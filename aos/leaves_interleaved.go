package aos

// leaves: the workers stay structs, but an action is called once, with all that
// need it, and takes their walks one step at a time.
//
//	workers  [place|need|doing][place|need|doing] ...    8 bytes each
//	walks    [p][p][p][p][p][p] ...    step 1 of every walk,
//	         [p][p][p][p][p][p] ...    then step 2 of every walk
//
// A tick uses the same 32 lines of a table for each worker as batch-aos. But a
// load no longer waits for the one before it, so many misses overlap.

import (
	"slices"

	"example.com/dodbench/bt"
	"example.com/dodbench/internal/forms/workshop"
	"example.com/dodbench/scenarios"
)

type interleavedWorkshop struct {
	in      *scenarios.Leaves
	tick    uint32
	crowd   *bt.Crowd
	workers []scenarios.Worker // by id
	walks   []uint32           // of the action in progress
}

// NewLeavesInterleaved returns the form batch-interleaved of leaves.
func NewLeavesInterleaved(in *scenarios.Leaves) scenarios.Form[[]scenarios.Worker] {
	w := &interleavedWorkshop{in: in, workers: make([]scenarios.Worker, in.N), walks: make([]uint32, in.N)}
	for id := range w.workers {
		w.workers[id] = in.Worker(id)
	}
	needBelow := func(limit uint8) bt.Condition {
		return bt.Condition{Test: func(a bt.Agent) bool { return w.workers[a].Need < limit }}
	}
	w.crowd = workshop.NewCrowd(in.N, bt.Batch, needBelow, func(action uint8) bt.Action {
		return bt.Action{TickSet: func(workers, _, done, _ bt.Set) { w.act(action, workers, done) }}
	})
	return w
}

func (w *interleavedWorkshop) Tick() {
	w.crowd.Tick()
	w.tick++
}

func (w *interleavedWorkshop) act(action uint8, workers, done bt.Set) {
	walks := w.walks[:0]
	for a := range workers.All() {
		walks = append(walks, w.workers[a].Place+w.tick)
	}
	walkAll(w.in.Tables[action], walks)
	for a := range workers.All() {
		worker := &w.workers[a]
		worker.Place, worker.Need, worker.Doing = walks[0], scenarios.NextNeed(worker.Need, walks[0]), action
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

func (w *interleavedWorkshop) Snapshot() []scenarios.Worker { return slices.Clone(w.workers) }

package oop

// leaves: one tree of objects takes one worker at a time to its action.
//
//	shared         worker  0  1  2  3  4  5 ...    all 16 tables compete for the cache
//	               table   C  A  P  C  F  A ...
//
//	shared-sorted  worker  1  5  9  0  3  4 ...    by the action of the last tick, which
//	               table   A  A  A  C  C  F ...    is that of this one 15 times in 16
//
// A tick uses 8 bytes of a worker, and 4 in each of 32 lines of a table. The hot
// loop is the walk in internal/forms/workshop.

import (
	"example.com/dodbench/bt"
	"example.com/dodbench/internal/forms/workshop"
	"example.com/dodbench/scenarios"
)

// NewLeavesShared returns the form shared of leaves.
func NewLeavesShared(in *scenarios.Leaves) scenarios.Form[[]scenarios.Worker] {
	return workshop.New(in, bt.Shared)
}

type sortedWorkshop struct {
	*workshop.World
	order []bt.Agent
}

// NewLeavesSorted returns the form shared-sorted of leaves.
func NewLeavesSorted(in *scenarios.Leaves) scenarios.Form[[]scenarios.Worker] {
	return &sortedWorkshop{workshop.New(in, bt.Shared), make([]bt.Agent, in.N)}
}

func (w *sortedWorkshop) Tick() {
	w.sortByLastAction()
	for _, a := range w.order {
		w.Crowd.TickAgent(a)
	}
	w.Ticks++
}

// sortByLastAction is a counting sort. It may not look at the need: to find the
// next action is the job of the tree.
func (w *sortedWorkshop) sortByLastAction() {
	var next [scenarios.LeafActions + 1]int
	for _, worker := range w.Workers {
		next[worker.Doing+1]++
	}
	for action := range scenarios.LeafActions {
		next[action+1] += next[action]
	}
	for a, worker := range w.Workers {
		w.order[next[worker.Doing]] = bt.Agent(a)
		next[worker.Doing]++
	}
}

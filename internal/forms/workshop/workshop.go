// Package workshop is what the forms of the leaves scenario have in common: the
// tree, and the leaves for workers in structs.
package workshop

import (
	"slices"
	"strconv"

	"example.com/dodbench/bt"
	"example.com/dodbench/internal/plumbing/must"
	"example.com/dodbench/scenarios"
)

// actions returns the subtree that picks among the actions from lo up to hi.
func actions(lo, hi int) bt.Def {
	if hi-lo == 1 {
		return bt.Leaf("Act").With("number", strconv.Itoa(lo))
	}
	mid := (lo + hi) / 2
	needBelow := bt.Leaf("NeedBelow").With("number", strconv.Itoa(mid))
	return bt.Fallback(bt.Sequence(needBelow, actions(lo, mid)), actions(mid, hi))
}

// NewCrowd returns a crowd of n workers, with leaves from the two functions.
func NewCrowd(
	n int, engine bt.Engine, needBelow func(limit uint8) bt.Condition, act func(action uint8) bt.Action,
) *bt.Crowd {
	tree := must.Get(bt.Compile(actions(0, scenarios.LeafActions)))
	crowd := must.Get(bt.NewCrowd(tree, func(leaf bt.Node) (bt.Behavior, error) {
		number, err := strconv.Atoi(leaf.Args["number"])
		if leaf.Type == "NeedBelow" {
			return needBelow(uint8(number)), err
		}
		return act(uint8(number)), err
	}, bt.Options{Engine: engine}))
	for a := bt.Agent(n) - 1; a >= 0; a-- { // the largest first, so that the crowd grows once
		crowd.Add(a)
	}
	return crowd
}

// A World is a form with workers in structs, whose leaves take one at a time.
type World struct {
	Crowd   *bt.Crowd
	Workers []scenarios.Worker // by id
	Ticks   uint32             // so far

	in *scenarios.Leaves
}

// New returns a world on an engine.
func New(in *scenarios.Leaves, engine bt.Engine) *World {
	w := &World{in: in, Workers: make([]scenarios.Worker, in.N)}
	for id := range w.Workers {
		w.Workers[id] = in.Worker(id)
	}
	w.Crowd = NewCrowd(in.N, engine, w.needBelow, w.act)
	return w
}

func (w *World) needBelow(limit uint8) bt.Condition {
	workers := w.Workers
	return bt.Condition{Test: func(a bt.Agent) bool { return workers[a].Need < limit }}
}

func (w *World) act(action uint8) bt.Action {
	workers, table := w.Workers, w.in.Tables[action]
	return bt.Action{Tick: func(a bt.Agent, _ bool) bt.Status {
		worker := &workers[a]
		place := worker.Place + w.Ticks
		for range scenarios.LeafSteps {
			place = table.Step(place)
		}
		worker.Place, worker.Need, worker.Doing = place, scenarios.NextNeed(worker.Need, place), action
		return bt.Success
	}}
}

// Tick ticks every worker's tree, in the order that the engine likes.
func (w *World) Tick() {
	w.Crowd.Tick()
	w.Ticks++
}

// Snapshot returns the workers in order of id.
func (w *World) Snapshot() []scenarios.Worker { return slices.Clone(w.Workers) }

package oop

// states, on every core: each takes one range of the list.
//
//	list  [   core 0   |   core 1   ]
//	heap  [   core 0   |   core 1   ]    while the heap is fresh
//
// A tick fetches what oop does. Each core delivers its own sentries' cues, so the
// cores share nothing.

import (
	"example.com/dodbench/internal/pool"
	"example.com/dodbench/scenarios"
)

// sentriesPerWorker is the least work that repays handing it to another core.
const sentriesPerWorker = 512

type parallelGarrison struct {
	*garrison
	workers *pool.Pool
	parts   int
	job     func(part int)
}

// NewStatesParallel returns the form oop-par of states. It has a Close method.
func NewStatesParallel(in *scenarios.States) scenarios.Form[[]scenarios.Sentry] {
	g := &parallelGarrison{garrison: newGarrison(in, Fresh), workers: pool.New(0)}
	g.parts, g.job = g.workers.Parts(in.N, sentriesPerWorker), g.updatePart
	return g
}

func (g *parallelGarrison) Tick() {
	g.scene = g.in.Scene(g.tick)
	g.workers.Run(g.parts, g.job)
	g.tick++
}

func (g *parallelGarrison) updatePart(part int) {
	lo, hi := pool.Span(len(g.sentries), g.parts, part)
	for _, cue := range g.in.CuesBetween(g.tick, lo, hi) {
		g.sentries[cue.ID].SentrySenses = cue.Senses
	}
	for _, s := range g.sentries[lo:hi] {
		if next := s.state.update(s, &g.scene); next != nil {
			s.state = next
		}
	}
}

func (g *parallelGarrison) Close() { g.workers.Close() }

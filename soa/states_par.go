package soa

// states, on every core: each takes one range of the rows.
//
//	state  [   core 0   |   core 1   ]    and so in every column
//
// A tick fetches what soa-simd does. No row moves and each core delivers its own
// sentries' cues, so the cores share nothing.
// The hot loop is Watch.Step in simd/watch.go.

import (
	"example.com/dodbench/internal/pool"
	"example.com/dodbench/scenarios"
)

// sentriesPerWorker is the least work that repays handing it to another core.
const sentriesPerWorker = 4096

type parallelGarrison struct {
	*vectorGarrison
	workers *pool.Pool
	parts   int
	job     func(part int)
}

// NewStatesParallel returns the form soa-par of states. It has a Close method.
func NewStatesParallel(in *scenarios.States) scenarios.Form[[]scenarios.Sentry] {
	g := &parallelGarrison{vectorGarrison: newVectorGarrison(in), workers: pool.New(0)}
	g.parts = g.workers.Parts(in.N, sentriesPerWorker)
	g.job = func(part int) { g.stepRows(pool.Span(in.N, g.parts, part)) }
	return g
}

func (g *parallelGarrison) Tick() {
	if g.parts == 1 {
		g.vectorGarrison.Tick()
		return
	}
	g.brief(g.in.Scene(g.tick))
	g.workers.Run(g.parts, g.job)
	g.tick++
}

func (g *parallelGarrison) stepRows(lo, hi int) {
	g.deliver(g.in.CuesBetween(g.tick, lo, hi))
	g.watch.Step(lo, hi)
}

func (g *parallelGarrison) Close() { g.workers.Close() }

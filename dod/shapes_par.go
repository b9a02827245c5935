package dod

// shapes, on every core: each takes the same part of every table.
//
//	type 0  [ core 0 | core 1 ]
//	type 1  [ core 0  |  core 1 ]
//
// A tick fetches what dod does. The changes of type stay on one core.
// The hot loops, one for each type, are in shapes_gen.go; shapes.go shows one.

import (
	"example.com/dodbench/internal/pool"
	"example.com/dodbench/scenarios"
)

// shapeSamplesPerWorker is the least work that repays handing it to another core.
const shapeSamplesPerWorker = 4096

type parallelShapeTables struct {
	*shapeTables
	workers *pool.Pool
	parts   int
	job     func(part int)
}

// NewShapesParallel returns the form dod-par of shapes. It has a Close method.
func NewShapesParallel(in *scenarios.Shapes) scenarios.Form[[]scenarios.Shape] {
	w := &parallelShapeTables{shapeTables: newShapeTables(in), workers: pool.New(0)}
	w.parts = w.workers.Parts(in.N*in.Samples, shapeSamplesPerWorker)
	w.job = w.updatePart
	return w
}

func (w *parallelShapeTables) Tick() {
	w.changeTypes()
	w.workers.Run(w.parts, w.job)
}

func (w *parallelShapeTables) updatePart(part int) {
	for i := range w.tables {
		// Small tables are common here, so they are cut at any row.
		t := &w.tables[i]
		lo, hi := len(t.rows)*part/w.parts, len(t.rows)*(part+1)/w.parts
		t.measure(t.rows[lo:hi], w.in.Samples)
	}
	lo, hi := pool.Span(len(w.glowing), w.parts, part)
	glowShapes(w.glowing[lo:hi])
}

func (w *parallelShapeTables) Close() { w.workers.Close() }

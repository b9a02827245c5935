package oop

// shapes, on every core: each takes the same part of every pool.
//
//	type 0  [ core 0 | core 1 ]
//	type 1  [ core 0  |  core 1 ]
//
// A tick fetches what oop-pooled does. The changes of type stay on one core.

import (
	"example.com/dodbench/internal/pool"
	"example.com/dodbench/scenarios"
)

// shapeSamplesPerWorker is the least work that repays handing it to another core.
const shapeSamplesPerWorker = 4096

type parallelShapes struct {
	*pooledShapes
	workers *pool.Pool
	parts   int
	job     func(part int)
}

// NewShapesParallel returns the form oop-par of shapes. It has a Close method.
func NewShapesParallel(in *scenarios.Shapes) scenarios.Form[[]scenarios.Shape] {
	l := &parallelShapes{pooledShapes: newPooledShapes(in), workers: pool.New(0)}
	l.parts, l.job = l.workers.Parts(in.N*in.Samples, shapeSamplesPerWorker), l.updatePart
	return l
}

func (l *parallelShapes) Tick() {
	l.changeTypes()
	l.workers.Run(l.parts, l.job)
}

func (l *parallelShapes) updatePart(part int) {
	samples := l.in.Samples
	for i := range l.pools {
		// Small pools are common here, so they are cut at any row.
		p := &l.pools[i]
		lo, hi := len(p.objects)*part/l.parts, len(p.objects)*(part+1)/l.parts
		for _, s := range p.shapes[lo:hi] {
			s.update(samples)
		}
	}
}

func (l *parallelShapes) Close() { l.workers.Close() }

package soa

// scene, on every core. The rows of one depth do not depend on each other, so the
// cores share each depth and meet after it. Then each culls a range of the rows.
//
//	update  [0][depth 1][ core 0 | core 1 ][   core 0   |   core 1   ] ...
//	cull    [a c d . . . | k m . . . .]  ->  visible [a c d k m]
//
// A tick uses what soa-simd does. The moves stay on one core.

import (
	"example.com/dodbench/internal/pool"
	"example.com/dodbench/scenarios"
)

// The least work that repays handing it to another core.
const (
	transformsPerWorker = 512
	spheresPerWorker    = 4096
)

type parallelScene struct {
	*vectorScene
	workers *pool.Pool

	depthEnds     []int // for each depth below the root, the row after its last
	lo, hi, parts int   // the depth that is being updated
	listEnds      []int // by part: the end of the ids that it found visible

	updateJob, cullJob func(part int)
}

// NewSceneParallel returns the form soa-par of scene. It has a Close method.
func NewSceneParallel(in *scenarios.Scene) scenarios.Form[[]scenarios.SceneNode] {
	s := &parallelScene{vectorScene: newVectorScene(in), workers: pool.New(0)}
	for row, first := 2, 1; row <= in.N; row++ {
		if row == in.N || int(s.parent[row]) >= first {
			s.depthEnds, first = append(s.depthEnds, row), row
		}
	}
	s.listEnds = make([]int, s.workers.Parts(in.N, spheresPerWorker))
	s.updateJob = func(part int) {
		lo, hi := pool.Span(s.hi-s.lo, s.parts, part)
		s.hierarchy.Compose(s.lo+lo, s.lo+hi)
	}
	s.cullJob = func(part int) { s.listEnds[part] = s.spheres.Cull(pool.Span(in.N, len(s.listEnds), part)) }
	return s
}

func (s *parallelScene) Tick() {
	s.move()
	s.updateByDepth()
	s.cullByRange()
}

func (s *parallelScene) Stages() []scenarios.Stage {
	return []scenarios.Stage{{Name: "move", Run: s.move}, {Name: "update", Run: s.updateByDepth}, {Name: "cull", Run: s.cullByRange}}
}

func (s *parallelScene) updateByDepth() {
	s.hi = 1
	for _, end := range s.depthEnds {
		s.lo, s.hi, s.parts = s.hi, end, s.workers.Parts(end-s.hi, transformsPerWorker)
		s.workers.Run(s.parts, s.updateJob)
	}
}

func (s *parallelScene) cullByRange() {
	s.spheres.Planes = *s.nextView()
	s.workers.Run(len(s.listEnds), s.cullJob)
	found, count := s.spheres.Visible, 0
	for part, end := range s.listEnds {
		lo, _ := pool.Span(len(found), len(s.listEnds), part)
		count += copy(found[count:], found[lo:end])
	}
	s.visible = found[:count]
}

func (s *parallelScene) Close() { s.workers.Close() }

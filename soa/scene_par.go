package soa

// scene, on every core. Each takes whole subtrees, which are one run of rows at every
// depth. So a core reads only the transforms that it wrote, and culls those same rows.
//
//	rows     [ top ][ core 0 | core 1 ][   core 0   |   core 1   ] ...
//	visible  [ a . ][ c d .  | k . .  ][ ...                      ->  [a c d k ...]
//
// A tick uses what soa-simd does, with the same kernels: see scene_simd.go. The moves
// and the top stay on one core. The rows are shared out in scene_shares.go.

import (
	"example.com/dodbench/internal/pool"
	"example.com/dodbench/scenarios"
)

// nodesPerWorker is the least work that repays handing it to a core that shares no cache.
const nodesPerWorker = 16384

type parallelScene struct {
	*vectorScene
	workers *pool.Pool
	top     int         // the rows above the subtrees
	shares  [][]rowSpan // by part, then by depth; none if the scene is too small to share
	found   [][]uint32  // by part: its visible ids

	updateJob, cullJob func(part int)
}

// NewSceneParallel returns the form soa-par of scene. It has a Close method.
func NewSceneParallel(in *scenarios.Scene) scenarios.Form[[]scenarios.SceneNode] {
	s := &parallelScene{vectorScene: newVectorScene(newSceneByDepth(in)), workers: pool.New(0), top: in.N}
	if parts := s.workers.Parts(in.N, nodesPerWorker); parts > 1 {
		s.top, s.shares = shareSubtrees(s.parent, parts)
	}
	for range s.shares {
		s.found = append(s.found, make([]uint32, 0, 2*in.N/len(s.shares))) // so that it all but never grows
	}
	s.updateJob, s.cullJob = s.updateShare, s.cullShare
	return s
}

func (s *parallelScene) Tick() {
	s.move()
	s.updateBySubtree()
	s.cullBySubtree()
}

func (s *parallelScene) Stages() []scenarios.Stage {
	return sceneStages(s.move, s.updateBySubtree, s.cullBySubtree)
}

func (s *parallelScene) updateBySubtree() {
	s.hierarchy.Compose(1, s.top)
	if s.shares != nil {
		s.workers.Run(len(s.shares), s.updateJob)
	}
}

func (s *parallelScene) updateShare(part int) {
	for _, span := range s.shares[part] {
		s.hierarchy.Compose(span.lo, span.hi)
	}
}

func (s *parallelScene) cullBySubtree() {
	s.spheres.Planes = *s.nextView()
	s.visible = s.spheres.Visible[:s.spheres.Cull(0, s.top)]
	if s.shares != nil {
		s.workers.Run(len(s.shares), s.cullJob)
	}
	for _, ids := range s.found {
		s.visible = append(s.visible, ids...)
	}
}

func (s *parallelScene) cullShare(part int) {
	found := s.found[part][:0]
	for _, span := range s.shares[part] {
		found = append(found, s.spheres.Visible[span.lo:s.spheres.Cull(span.lo, span.hi)]...)
	}
	s.found[part] = found
}

func (s *parallelScene) Close() { s.workers.Close() }

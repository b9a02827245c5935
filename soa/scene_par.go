package soa

// scene, on every core. Each takes whole subtrees, which are one run of rows at every
// depth. So a core reads only the transforms that it wrote, and culls those same rows.
//
//	rows     [ top ][ core 0 | core 1 ][   core 0   |   core 1   ] ...
//	visible  [ a . ][ c d .  | k . .  ][ ...                      ->  [a c d k ...]
//
// A tick uses what soa-simd does. The moves and the top stay on one core.

import (
	"slices"

	"example.com/dodbench/internal/pool"
	"example.com/dodbench/scenarios"
)

const (
	nodesPerWorker    = 16384 // the least work that repays handing it to a core that shares no cache
	subtreesPerWorker = 16    // enough to share the nodes about evenly
)

// A sceneRun is rows lo to hi-1. Culling leaves their visible ids in lo to end-1.
type sceneRun struct{ lo, hi, end int }

type parallelScene struct {
	*vectorScene
	workers *pool.Pool
	top     int          // the rows above the subtrees
	runs    [][]sceneRun // by part, then by depth

	updateJob, cullJob func(part int)
}

// NewSceneParallel returns the form soa-par of scene. It has a Close method.
func NewSceneParallel(in *scenarios.Scene) scenarios.Form[[]scenarios.SceneNode] {
	s := &parallelScene{vectorScene: newVectorScene(in), workers: pool.New(0), top: in.N}
	if parts := s.workers.Parts(in.N, nodesPerWorker); parts > 1 {
		s.share(parts)
	}
	s.updateJob = func(part int) {
		for _, run := range s.runs[part] {
			s.hierarchy.Compose(run.lo, run.hi)
		}
	}
	s.cullJob = func(part int) {
		for depth, run := range s.runs[part] {
			s.runs[part][depth].end = s.spheres.Cull(run.lo, run.hi)
		}
	}
	return s
}

// children returns the rows whose parents are in a run. The column of parents is sorted.
func (s *parallelScene) children(of sceneRun) sceneRun {
	lo, _ := slices.BinarySearch(s.parent[1:], uint32(of.lo))
	hi, _ := slices.BinarySearch(s.parent[1:], uint32(of.hi))
	return sceneRun{lo: 1 + lo, hi: 1 + hi}
}

// share cuts the first depth that is wide enough into parts with about as many nodes below each.
func (s *parallelScene) share(parts int) {
	depth := sceneRun{hi: 1}
	for depth.lo < depth.hi && depth.hi-depth.lo < parts*subtreesPerWorker {
		depth = s.children(depth)
	}
	s.top, s.runs = depth.lo, make([][]sceneRun, parts)
	nodes := make([]int32, len(s.id)) // below each row
	for row := len(nodes) - 1; row > 0; row-- {
		nodes[s.parent[row]] += 1 + nodes[row]
	}
	row, taken := depth.lo, 0
	for part := range s.runs {
		run := sceneRun{lo: row}
		for ; row < depth.hi && taken*parts < (len(nodes)-s.top)*(part+1); row++ {
			taken += 1 + int(nodes[row])
		}
		run.hi = row
		for all := depth; all.lo < all.hi; all, run = s.children(all), s.children(run) {
			s.runs[part] = append(s.runs[part], run)
		}
	}
}

func (s *parallelScene) Tick() {
	s.move()
	s.updateBySubtree()
	s.cullBySubtree()
}

func (s *parallelScene) Stages() []scenarios.Stage {
	return []scenarios.Stage{{Name: "move", Run: s.move}, {Name: "update", Run: s.updateBySubtree}, {Name: "cull", Run: s.cullBySubtree}}
}

func (s *parallelScene) updateBySubtree() {
	s.hierarchy.Compose(1, s.top)
	if s.runs != nil {
		s.workers.Run(len(s.runs), s.updateJob)
	}
}

func (s *parallelScene) cullBySubtree() {
	s.spheres.Planes = *s.nextView()
	found, count := s.spheres.Visible, s.spheres.Cull(0, s.top)
	if s.runs != nil {
		s.workers.Run(len(s.runs), s.cullJob)
		for depth := range s.runs[0] {
			for _, runs := range s.runs {
				count += copy(found[count:], found[runs[depth].lo:runs[depth].end])
			}
		}
	}
	s.visible = found[:count]
}

func (s *parallelScene) Close() { s.workers.Close() }

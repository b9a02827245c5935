package soa

// scene, with a dirty bit per row. In order of depth the children of a run of
// rows are a run too, further on. So one forward scan updates each run of set
// bits and sets the bits of its children. Culling is still brute force.
//
//	dirty  [0 0 1 1 0 0 ... 0 1 1 1 1 1 0 ...]
//	            '-'-----------^-------^    firstChild
//
// A tick uses 20 bytes and a bit per node, and 116 more for one that has moved.
// The loops over rows are compose and cull in scene.go.

import (
	"math/bits"

	"example.com/dodbench/scenarios"
)

type dirtyScene struct {
	*sceneColumns
	dirty      []uint64
	firstChild []uint32 // the children of row r are firstChild[r] to firstChild[r+1]-1
}

// NewSceneDirty returns the form soa-dirty of scene.
func NewSceneDirty(in *scenarios.Scene) scenarios.Form[[]scenarios.SceneNode] {
	return newDirtyScene(in)
}

func newDirtyScene(in *scenarios.Scene) *dirtyScene {
	s := &dirtyScene{newSceneByDepth(in), make([]uint64, (in.N+63)/64), make([]uint32, in.N+1)}
	child := 1
	for row := range s.firstChild {
		for child < in.N && int(s.parent[child]) < row {
			child++
		}
		s.firstChild[row] = uint32(child)
	}
	return s
}

func (s *dirtyScene) Tick() {
	s.moveAndMark()
	s.updateMarked()
	s.cull()
}

func (s *dirtyScene) Stages() []scenarios.Stage {
	return sceneStages(s.moveAndMark, s.updateMarked, s.cull)
}

func (s *dirtyScene) moveAndMark() {
	moves := s.in.Moves(s.tick)
	for i := range moves {
		row := s.rows[moves[i].ID]
		s.in.Pose(&s.local[row], &moves[i])
		s.dirty[row/64] |= 1 << (row % 64)
	}
}

func (s *dirtyScene) updateMarked() { s.forEachDirtyRun(s.compose) }

// forEachDirtyRun cleans each run of rows lo to hi-1, updates it and marks its children.
func (s *dirtyScene) forEachDirtyRun(update func(lo, hi int)) {
	dirty := s.dirty
	for i := range dirty {
		for dirty[i] != 0 {
			word := dirty[i]
			carried := word + word&-word // the carry runs through the lowest run of ones
			dirty[i] = word & carried
			lo, hi := 64*i+bits.TrailingZeros64(word), 64*i+bits.TrailingZeros64(carried)
			update(lo, hi)
			s.mark(max(uint(hi), uint(s.firstChild[lo])), uint(s.firstChild[hi]))
		}
	}
}

// mark sets the bits of rows lo to hi-1.
func (s *dirtyScene) mark(lo, hi uint) {
	for ; lo < hi; lo = lo&^63 + 64 {
		s.dirty[lo/64] |= (1<<(hi-lo) - 1) << (lo % 64)
	}
}

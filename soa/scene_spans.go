package soa

// scene, in depth-first order. A subtree is then one span of rows, so the moves
// themselves say what to update, and no bit has to be set or found.
//
//	rows  [group][model][part][part][model][part] ...
//	end              '---------------^
//
// A tick uses 20 bytes per node, and 112 more for one that has moved. The loops over
// rows are compose and cull in scene.go.

import "example.com/dodbench/scenarios"

// A rowSpan is rows lo to hi-1.
type rowSpan struct{ lo, hi int }

func (s rowSpan) rows() int { return s.hi - s.lo }

type spannedScene struct {
	*sceneColumns
	end   []uint32  // the subtree of row r is rows r to end[r]-1
	moved []rowSpan // this tick's subtrees, in order and without overlap
}

// NewSceneSpans returns the form soa-spans of scene.
func NewSceneSpans(in *scenarios.Scene) scenarios.Form[[]scenarios.SceneNode] {
	return newSpannedScene(in)
}

func newSpannedScene(in *scenarios.Scene) *spannedScene {
	ids := in.DepthFirst() // each is its own row
	s := &spannedScene{newSceneColumns(in, ids, ids), make([]uint32, in.N), make([]rowSpan, 0, in.N)}
	for row := in.N - 1; row >= 0; row-- {
		s.end[row] = max(s.end[row], uint32(row+1))
		s.end[s.parent[row]] = max(s.end[s.parent[row]], s.end[row])
	}
	return s
}

func (s *spannedScene) Tick() {
	s.moveAndList()
	s.updateMoved()
	s.cull()
}

func (s *spannedScene) Stages() []scenarios.Stage {
	return sceneStages(s.moveAndList, s.updateMoved, s.cull)
}

// moveAndList relies on the moves' being in order of id.
func (s *spannedScene) moveAndList() {
	moves, moved, listed := s.in.Moves(s.tick), s.moved[:0], 0
	for i := range moves {
		row := int(moves[i].ID)
		s.in.Pose(&s.local[row], &moves[i])
		if row >= listed { // otherwise it lies in the last subtree
			listed = int(s.end[row])
			moved = append(moved, rowSpan{row, listed})
		}
	}
	s.moved = moved
}

func (s *spannedScene) updateMoved() {
	for _, span := range s.moved {
		s.compose(span.lo, span.hi)
	}
}

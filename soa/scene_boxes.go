package soa

// scene, with boxes. Each large subtree has one, and so has each small subtree right
// below those. They lie in one slice in depth-first order, and give the columns the
// early-outs that the objects have, without a pointer.
//
//	clusters  [group][group][model][model][group][model] ...    48 bytes each
//	next               '--------------------^
//	rows      [g][g][m p p p p][m p p][g][m p p p] ...
//
// A tick uses 112 bytes for a node that has moved, 20 for one in a small subtree on
// the edge of the view, and 4 for one in view. The others cost nothing.

import (
	"slices"

	"example.com/dodbench/internal/forms/culling"
	"example.com/dodbench/scenarios"
)

// smallSubtree is the most rows that are cheaper to test one by one than by more boxes.
const smallSubtree = 32

// A cluster is a subtree with a box. Those of a large one's children follow it.
type cluster struct {
	rowSpan
	box  culling.Box
	next int32 // the first cluster that is not part of it
}

// An edgeSpan is rows that some planes cut.
type edgeSpan struct {
	rowSpan
	planes culling.PlaneSet
}

// A sighting is what a walk through the boxes has found.
type sighting struct {
	view    culling.View
	visible []uint32
	edge    []edgeSpan // the rows that are still to be tested
}

func (f *sighting) begin(frustum *scenarios.SceneFrustum) {
	f.view.Set(frustum)
	f.visible, f.edge = f.visible[:0], f.edge[:0]
}

type boxedScene struct {
	*spannedScene
	clusters []cluster
	found    sighting
}

// NewSceneBoxes returns the form soa-boxes of scene.
func NewSceneBoxes(in *scenarios.Scene) scenarios.Form[[]scenarios.SceneNode] {
	return newBoxedScene(in)
}

func newBoxedScene(in *scenarios.Scene) *boxedScene {
	s := &boxedScene{spannedScene: newSpannedScene(in)}
	if in.N > 0 {
		s.addCluster(0)
	}
	s.found = sighting{visible: s.visible, edge: make([]edgeSpan, 0, len(s.clusters))}
	s.refit(0, len(s.clusters), []rowSpan{{0, in.N}})
	return s
}

func (s *boxedScene) addCluster(row int) {
	i, span := len(s.clusters), rowSpan{row, int(s.end[row])}
	s.clusters = append(s.clusters, cluster{rowSpan: span, box: culling.NewBox(slices.Max(s.radius[span.lo:span.hi]))})
	for child := row + 1; span.rows() > smallSubtree && child < span.hi; child = int(s.end[child]) {
		s.addCluster(child)
	}
	s.clusters[i].next = int32(len(s.clusters))
}

func (s *boxedScene) Tick() {
	s.moveAndList()
	s.updateAndRefit()
	s.cullByBoxes()
}

func (s *boxedScene) Stages() []scenarios.Stage {
	return sceneStages(s.moveAndList, s.updateAndRefit, s.cullByBoxes)
}

func (s *boxedScene) updateAndRefit() {
	s.updateMoved()
	s.refit(0, len(s.clusters), s.moved)
}

// refit brings up to date those of the clusters first to end-1 in which something has moved.
func (s *boxedScene) refit(first, end int, moved []rowSpan) {
	x, y, z := s.center[0], s.center[1], s.center[2]
	for i := first; i < end && len(moved) > 0; i = int(s.clusters[i].next) {
		c := &s.clusters[i]
		if moved = spansFrom(moved, c.lo); len(moved) == 0 || moved[0].lo >= c.hi {
			continue
		}
		if c.rows() <= smallSubtree {
			c.box.Fit(x[c.lo:c.hi], y[c.lo:c.hi], z[c.lo:c.hi])
			continue
		}
		s.refit(i+1, int(c.next), moved)
		c.box.Reset(scenarios.Vec3{X: x[c.lo], Y: y[c.lo], Z: z[c.lo]})
		for child := int32(i + 1); child < c.next; child = s.clusters[child].next {
			c.box.Include(&s.clusters[child].box)
		}
	}
}

// spansFrom drops the spans that end before row.
func spansFrom(spans []rowSpan, row int) []rowSpan {
	for len(spans) > 0 && spans[0].hi <= row {
		spans = spans[1:]
	}
	return spans
}

func (s *boxedScene) cullByBoxes() {
	f := &s.found
	f.begin(s.nextView())
	s.descend(f, 0, len(s.clusters), culling.AllPlanes)
	visible, n := f.visible, len(s.id)
	x, y, z, radius := s.center[0][:n], s.center[1][:n], s.center[2][:n], s.radius[:n]
	for _, span := range f.edge {
		for row := span.lo; row < span.hi; row++ {
			if f.view.Sees(scenarios.Vec3{X: x[row], Y: y[row], Z: z[row]}, radius[row], span.planes) {
				visible = append(visible, s.id[row])
			}
		}
	}
	s.visible = visible
}

// descend sorts the rows of the clusters first to end-1, which only the given planes can cut.
func (s *boxedScene) descend(f *sighting, first, end int, planes culling.PlaneSet) {
	for i := first; i < end; i = int(s.clusters[i].next) {
		c := &s.clusters[i]
		switch cut, outside := f.view.Cutting(&c.box, planes); {
		case outside:
		case cut == 0:
			f.visible = append(f.visible, s.id[c.lo:c.hi]...)
		case c.rows() <= smallSubtree:
			f.edge = append(f.edge, edgeSpan{c.rowSpan, cut})
		default:
			f.edge = append(f.edge, edgeSpan{rowSpan{c.lo, c.lo + 1}, cut})
			s.descend(f, i+1, int(c.next), cut)
		}
	}
}

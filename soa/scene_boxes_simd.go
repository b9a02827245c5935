package soa

// scene, with boxes and vectors: the kernels of scene_simd.go update the spans that
// have moved, and cull those on the edge of the view.
//
//	clusters  [outside][ edge ][ edge ][inside][ edge ] ...
//	rows               [    kernel    ][ copy ][kernel]
//
// A tick uses the bytes of soa-boxes. The boxes are fitted and tested in scene_boxes.go.

import (
	"example.com/dodbench/internal/forms/culling"
	"example.com/dodbench/scenarios"
)

type boxedVectorScene struct {
	*boxedScene
	vectors *vectorScene // on the same columns
}

// NewSceneBoxesSIMD returns the form soa-boxes-simd of scene.
func NewSceneBoxesSIMD(in *scenarios.Scene) scenarios.Form[[]scenarios.SceneNode] {
	return newBoxedVectorScene(in)
}

func newBoxedVectorScene(in *scenarios.Scene) *boxedVectorScene {
	s := newBoxedScene(in)
	vectors := newVectorScene(s.sceneColumns)
	vectors.spheres.Visible = make([]uint32, in.N) // the kernel writes at the rows that it reads
	return &boxedVectorScene{s, vectors}
}

func (s *boxedVectorScene) Tick() {
	s.moveAndList()
	s.updateVectorsAndRefit()
	s.cullVectorsByBoxes()
}

func (s *boxedVectorScene) Stages() []scenarios.Stage {
	return sceneStages(s.moveAndList, s.updateVectorsAndRefit, s.cullVectorsByBoxes)
}

func (s *boxedVectorScene) updateVectorsAndRefit() {
	for _, span := range s.moved {
		s.vectors.hierarchy.Compose(span.lo, span.hi)
	}
	s.refit(0, len(s.clusters), s.moved)
}

func (s *boxedVectorScene) cullVectorsByBoxes() {
	frustum := s.nextView()
	s.vectors.spheres.Planes = *frustum
	s.found.begin(frustum)
	s.descend(&s.found, 0, len(s.clusters), culling.AllPlanes)
	s.cullEdge(&s.found)
	s.visible = s.found.visible
}

// cullEdge joins the spans that touch, so that more of their rows fill whole vectors.
func (s *boxedVectorScene) cullEdge(f *sighting) {
	spheres := &s.vectors.spheres
	for i := 0; i < len(f.edge); {
		span := f.edge[i].rowSpan
		for i++; i < len(f.edge) && f.edge[i].lo == span.hi; i++ {
			span.hi = f.edge[i].hi
		}
		f.visible = append(f.visible, spheres.Visible[span.lo:spheres.Cull(span.lo, span.hi)]...)
	}
}

package soa

// scene, with vectors: the update multiplies whole rows of a matrix, and culling
// tests eight spheres (sixteen with AVX-512) against all six planes without a branch.
//
//	x, y, z, radius  [0 1 2 3 4 5 6 7]  ->  mask 00110100
//	id               [a b c d e f g h]  ->  visible [... c d f]
//
// A tick uses 112 bytes per node to update, and 20 to cull.
// The hot loops are Hierarchy.Compose in simd/hierarchy.go and Spheres.Cull in simd/spheres.go.

import (
	"example.com/dodbench/scenarios"
	"example.com/dodbench/soa/simd"
)

type vectorScene struct {
	*sceneColumns
	hierarchy simd.Hierarchy
	spheres   simd.Spheres
}

// NewSceneSIMD returns the form soa-simd of scene.
func NewSceneSIMD(in *scenarios.Scene) scenarios.Form[[]scenarios.SceneNode] {
	return newVectorScene(newSceneByDepth(in))
}

func newVectorScene(s *sceneColumns) *vectorScene {
	return &vectorScene{
		s,
		simd.Hierarchy{Parent: s.parent, Local: s.local, World: s.world, Origin: s.center},
		simd.Spheres{Center: s.center, Radius: s.radius, ID: s.id, Visible: s.visible[:len(s.id)]},
	}
}

func (s *vectorScene) Tick() {
	s.move()
	s.updateVectors()
	s.cullVectors()
}

func (s *vectorScene) Stages() []scenarios.Stage {
	return sceneStages(s.move, s.updateVectors, s.cullVectors)
}

func (s *vectorScene) updateVectors() { s.hierarchy.Compose(1, len(s.id)) }

func (s *vectorScene) cullVectors() {
	s.spheres.Planes = *s.nextView()
	s.visible = s.spheres.Visible[:s.spheres.Cull(0, len(s.id))]
}

package soa

// scene, with dirty bits and vectors: the scan of scene_dirty.go finds the runs, and
// the kernels of scene_simd.go update them and cull every row.
//
//	dirty  [0 0 1 1 0 0 ... 0 1 1 1 1 1 0 ...]
//	            '-'           '-------'    a call of the kernel for each
//
// A tick uses 20 bytes and a bit per node, and 116 more for one that has moved.

import "example.com/dodbench/scenarios"

type dirtyVectorScene struct {
	*dirtyScene
	vectors *vectorScene // on the same columns
}

// NewSceneDirtySIMD returns the form soa-dirty-simd of scene.
func NewSceneDirtySIMD(in *scenarios.Scene) scenarios.Form[[]scenarios.SceneNode] {
	s := newDirtyScene(in)
	return &dirtyVectorScene{s, newVectorScene(s.sceneColumns)}
}

func (s *dirtyVectorScene) Tick() {
	s.moveAndMark()
	s.updateMarkedVectors()
	s.vectors.cullVectors()
}

func (s *dirtyVectorScene) Stages() []scenarios.Stage {
	return sceneStages(s.moveAndMark, s.updateMarkedVectors, s.vectors.cullVectors)
}

func (s *dirtyVectorScene) updateMarkedVectors() { s.forEachDirtyRun(s.vectors.hierarchy.Compose) }

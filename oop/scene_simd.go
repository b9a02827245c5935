package oop

// scene, as a tree with vectors: the same objects, whose matrices are multiplied a
// row at a time, as the math library of any engine does.
//
//	parent  [a b c x]     local  [. . . .]     world  [. . . .]    a row in a register
//	        [d e f y]  *         [. . . .]  =         [. . . .]
//	        [g h i z]            [. . . .]            [. . . .]
//
// A tick fetches what oop does. The product is in soa/simd/product.go, and culling in scene.go.

import (
	"example.com/dodbench/internal/forms/culling"
	"example.com/dodbench/scenarios"
	"example.com/dodbench/soa/simd"
)

type vectorNode struct{ sceneNode }

func (n *vectorNode) update(parent *scenarios.SceneTransform, parentMoved bool) *culling.Box {
	if !n.stale && !parentMoved {
		return &n.bounds
	}
	moved := n.moved || parentMoved
	if moved {
		simd.Product(&n.world, parent, &n.local)
	}
	n.moved, n.stale = false, false
	n.bounds.Reset(scenarios.SceneOrigin(&n.world))
	for _, child := range n.children {
		n.bounds.Include(child.update(&n.world, moved))
	}
	return &n.bounds
}

func newVectorNode() spatial { return new(vectorNode) }

// NewSceneSIMD returns the form oop-simd of scene.
func NewSceneSIMD(in *scenarios.Scene) scenarios.Form[[]scenarios.SceneNode] {
	return newSceneGraph(in, Fresh, newVectorNode)
}

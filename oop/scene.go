package oop

// scene: a tree of objects. Flags lead the update to what has moved, and a box
// around each subtree lets culling reject or accept it whole.
//
//	[node 192] -> children [type|ptr][type|ptr] ...
//	                            |         |
//	                       [node 192] [node 192] -> ...
//
// A tick fetches 16 + 64 bytes for each node that it visits, and 128 more for one
// that has moved or lies on the edge of the view. The others cost nothing,
// or a copy of 4 bytes if they are in view.

import (
	"example.com/dodbench/internal/forms/culling"
	"example.com/dodbench/scenarios"
)

// A spatial is anything that can hang in a scene.
type spatial interface {
	update(parent *scenarios.SceneTransform, parentMoved bool) *culling.Box
	cull(v *sceneView, planes culling.PlaneSet)
	node() *sceneNode
}

// A sceneNode starts with the 64 bytes that a walk needs to pass through it.
type sceneNode struct {
	children []spatial
	bounds   culling.Box
	id       uint32
	radius   float32
	moved    bool // its local transform has changed
	stale    bool // it or something below it has moved

	world, local scenarios.SceneTransform
	parent       *sceneNode
	size         uint32 // the nodes of its subtree
	details      scenarios.SceneDetails
}

func (n *sceneNode) node() *sceneNode { return n }

func (n *sceneNode) markMoved() {
	n.moved = true
	for ; n != nil && !n.stale; n = n.parent {
		n.stale = true
	}
}

// update brings a subtree up to date and returns its bounds.
func (n *sceneNode) update(parent *scenarios.SceneTransform, parentMoved bool) *culling.Box {
	if !n.stale && !parentMoved {
		return &n.bounds
	}
	moved := n.moved || parentMoved
	if moved {
		scenarios.SceneCompose(&n.world, parent, &n.local)
	}
	n.moved, n.stale = false, false
	n.bounds.Reset(scenarios.SceneOrigin(&n.world))
	for _, child := range n.children {
		n.bounds.Include(child.update(&n.world, moved))
	}
	return &n.bounds
}

// cull lists what is visible of a subtree that only the given planes can cut.
func (n *sceneNode) cull(v *sceneView, planes culling.PlaneSet) {
	if len(n.children) > 0 {
		var outside bool
		if planes, outside = v.Cutting(&n.bounds, planes); outside {
			return
		}
		if planes == 0 {
			v.visible = append(v.visible, v.everyID[n.id:][:n.size]...)
			return
		}
	}
	if v.Sees(scenarios.SceneOrigin(&n.world), n.radius, planes) {
		v.visible = append(v.visible, n.id)
	}
	for _, child := range n.children {
		child.cull(v, planes)
	}
}

// A sceneView is one tick's frustum and what has been found in it.
type sceneView struct {
	culling.View
	everyID []uint32 // in depth-first order, so that a subtree is listed by one copy
	visible []uint32
}

func (v *sceneView) begin(frustum *scenarios.SceneFrustum) {
	v.Set(frustum)
	v.visible = v.visible[:0]
}

type sceneGraph struct {
	in    *scenarios.Scene
	tick  int
	root  spatial      // nil in an empty scene
	nodes []*sceneNode // by id
	view  sceneView
}

// NewScene returns the forms oop and oop-aged of scene.
func NewScene(in *scenarios.Scene, heap Heap) scenarios.Form[[]scenarios.SceneNode] {
	return newSceneGraph(in, heap, newSceneNode)
}

func newSceneNode() spatial { return new(sceneNode) }

func newSceneGraph(in *scenarios.Scene, heap Heap, allocate func() spatial) *sceneGraph {
	g := &sceneGraph{in: in, nodes: make([]*sceneNode, in.N)}
	g.view = sceneView{everyID: in.DepthFirst(), visible: make([]uint32, 0, in.N)}
	spatials := make([]spatial, in.N)
	parents, children := sceneFamilies(in)
	for _, id := range heap.birthOrder(in.Seed, in.N) {
		n := in.Node(int(id))
		spatials[id] = allocate()
		g.nodes[id] = spatials[id].node()
		*g.nodes[id] = sceneNode{
			children: make([]spatial, 0, children[id]), bounds: culling.NewBox(n.Radius),
			id: id, radius: n.Radius, world: n.Local, local: n.Local, size: 1, details: n.SceneDetails,
		}
	}
	for id := 1; id < in.N; id++ {
		n, parent := g.nodes[id], g.nodes[parents[id]]
		n.parent, parent.children = parent, append(parent.children, spatials[id])
		n.markMoved()
	}
	for id := in.N - 1; id > 0; id-- {
		n := g.nodes[id]
		n.parent.size += n.size
		n.parent.bounds.Radius = max(n.parent.bounds.Radius, n.bounds.Radius)
	}
	if in.N > 0 {
		g.root = spatials[0]
		g.root.update(nil, false)
	}
	return g
}

// sceneFamilies returns each node's parent and its number of children.
func sceneFamilies(in *scenarios.Scene) (parents, children []uint32) {
	parents, children = make([]uint32, in.N), make([]uint32, in.N)
	for id := 1; id < in.N; id++ {
		parents[id] = in.Node(id).Parent
		children[parents[id]]++
	}
	return parents, children
}

func (g *sceneGraph) Tick() {
	if g.root == nil {
		return
	}
	g.move()
	g.root.update(nil, false)
	g.view.begin(g.in.View(g.tick))
	g.root.cull(&g.view, culling.AllPlanes)
	g.tick++
}

func (g *sceneGraph) move() {
	moves := g.in.Moves(g.tick)
	for i := range moves {
		n := g.nodes[moves[i].ID]
		g.in.Pose(&n.local, &moves[i])
		n.markMoved()
	}
}

func (g *sceneGraph) Snapshot() []scenarios.SceneNode {
	all := make([]scenarios.SceneNode, len(g.nodes))
	for id, n := range g.nodes {
		all[id] = scenarios.SceneNode{Local: n.local, World: n.world, Radius: n.radius, ID: n.id, SceneDetails: n.details}
		if n.parent != nil {
			all[id].Parent = n.parent.id
		}
	}
	return scenarios.SceneDrawn(all, g.view.visible)
}

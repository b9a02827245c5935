package oop

// scene: a tree of objects. Flags lead the update to what has moved, and a box
// around each subtree lets culling reject or accept it whole.
//
//	[node 192] -> children [type|ptr][type|ptr] ...
//	                            |         |
//	                       [node 192] [node 192] -> ...
//
// A tick fetches 16 + 64 bytes for each node that it visits, and 128 more for one
// that has moved or lies on the edge of the view. The others cost nothing.

import "example.com/dodbench/scenarios"

// A spatial is anything that can hang in a scene.
type spatial interface {
	update(parent *scenarios.SceneTransform, parentMoved bool) *sceneBounds
	cull(v *sceneView, planes planeSet)
	list(visible []uint32) []uint32
}

// A sceneNode starts with the 64 bytes that a walk needs to pass through it.
type sceneNode struct {
	children []spatial
	bounds   sceneBounds
	id       uint32
	radius   float32
	moved    bool // its local transform has changed
	stale    bool // it or something below it has moved

	world, local scenarios.SceneTransform
	parent       *sceneNode
	details      scenarios.SceneDetails
}

func (n *sceneNode) markMoved() {
	n.moved = true
	for ; n != nil && !n.stale; n = n.parent {
		n.stale = true
	}
}

// update brings a subtree up to date and returns its bounds.
func (n *sceneNode) update(parent *scenarios.SceneTransform, parentMoved bool) *sceneBounds {
	if !n.stale && !parentMoved {
		return &n.bounds
	}
	moved := n.moved || parentMoved
	if moved {
		scenarios.SceneCompose(&n.world, parent, &n.local)
	}
	n.moved, n.stale = false, false
	n.bounds.reset(scenarios.SceneOrigin(&n.world))
	for _, child := range n.children {
		n.bounds.include(child.update(&n.world, moved))
	}
	return &n.bounds
}

// cull lists what is visible of a subtree that only the given planes can cut.
func (n *sceneNode) cull(v *sceneView, planes planeSet) {
	if len(n.children) > 0 {
		var outside bool
		if planes, outside = v.cutting(&n.bounds, planes); outside {
			return
		}
		if planes == 0 {
			v.visible = n.list(v.visible)
			return
		}
	}
	if v.sees(scenarios.SceneOrigin(&n.world), n.radius, planes) {
		v.visible = append(v.visible, n.id)
	}
	for _, child := range n.children {
		child.cull(v, planes)
	}
}

// list appends a whole subtree.
func (n *sceneNode) list(visible []uint32) []uint32 {
	visible = append(visible, n.id)
	for _, child := range n.children {
		visible = child.list(visible)
	}
	return visible
}

type sceneGraph struct {
	in    *scenarios.Scene
	tick  int
	nodes []*sceneNode // by id
	view  sceneView
}

// NewScene returns the forms oop and oop-aged of scene.
func NewScene(in *scenarios.Scene, heap Heap) scenarios.Form[[]scenarios.SceneNode] {
	g := &sceneGraph{in: in, nodes: make([]*sceneNode, in.N), view: sceneView{visible: make([]uint32, 0, in.N)}}
	parents, children := sceneFamilies(in)
	for _, id := range heap.birthOrder(in.Seed, in.N) {
		n := in.Node(int(id))
		g.nodes[id] = &sceneNode{
			children: make([]spatial, 0, children[id]), bounds: sceneBounds{radius: n.Radius},
			id: id, radius: n.Radius, world: n.Local, local: n.Local, details: n.SceneDetails,
		}
	}
	for id := 1; id < in.N; id++ {
		n, parent := g.nodes[id], g.nodes[parents[id]]
		n.parent, parent.children = parent, append(parent.children, n)
		n.markMoved()
	}
	for id := in.N - 1; id > 0; id-- {
		n := g.nodes[id]
		n.parent.bounds.radius = max(n.parent.bounds.radius, n.bounds.radius)
	}
	if in.N > 0 {
		g.nodes[0].update(nil, false)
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
	if len(g.nodes) == 0 {
		return
	}
	moves := g.in.Moves(g.tick)
	for i := range moves {
		n := g.nodes[moves[i].ID]
		g.in.Pose(&n.local, &moves[i])
		n.markMoved()
	}
	root := g.nodes[0]
	root.update(nil, false)
	g.view.begin(g.in.View(g.tick))
	root.cull(&g.view, allPlanes)
	g.tick++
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

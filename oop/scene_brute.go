package oop

// scene, as a tree without flags or bounds: one walk updates and tests every node.
//
//	[node 160] -> children [type|ptr][type|ptr] ...
//	                            |         |
//	                       [node 160] [node 160] -> ...
//
// A tick uses 16 + 128 bytes per node, and fetches 16 + 160.

import "example.com/dodbench/scenarios"

// A walkable is anything that can hang in a scene without flags.
type walkable interface {
	walk(g *bruteSceneGraph, parent *scenarios.SceneTransform)
}

type bruteSceneNode struct {
	children     []walkable
	id           uint32
	radius       float32
	world, local scenarios.SceneTransform
	parent       *bruteSceneNode
	details      scenarios.SceneDetails
}

// walk takes a nil parent for the root.
func (n *bruteSceneNode) walk(g *bruteSceneGraph, parent *scenarios.SceneTransform) {
	if parent != nil {
		scenarios.SceneCompose(&n.world, parent, &n.local)
	}
	if at := scenarios.SceneOrigin(&n.world); g.view.Sees(at.X, at.Y, at.Z, n.radius) {
		g.visible = append(g.visible, n.id)
	}
	for _, child := range n.children {
		child.walk(g, &n.world)
	}
}

type bruteSceneGraph struct {
	in      *scenarios.Scene
	tick    int
	nodes   []*bruteSceneNode // by id
	view    *scenarios.SceneFrustum
	visible []uint32
}

// NewSceneBrute returns the form oop-brute of scene.
func NewSceneBrute(in *scenarios.Scene) scenarios.Form[[]scenarios.SceneNode] {
	g := &bruteSceneGraph{in: in, nodes: make([]*bruteSceneNode, in.N), visible: make([]uint32, 0, in.N)}
	parents, children := sceneFamilies(in)
	for id := range g.nodes {
		from := in.Node(id)
		n := &bruteSceneNode{
			children: make([]walkable, 0, children[id]),
			id:       from.ID, radius: from.Radius, world: from.Local, local: from.Local, details: from.SceneDetails,
		}
		if id > 0 {
			n.parent = g.nodes[parents[id]]
			n.parent.children = append(n.parent.children, n)
			scenarios.SceneCompose(&n.world, &n.parent.world, &n.local)
		}
		g.nodes[id] = n
	}
	return g
}

func (g *bruteSceneGraph) Tick() {
	if len(g.nodes) == 0 {
		return
	}
	moves := g.in.Moves(g.tick)
	for i := range moves {
		g.in.Pose(&g.nodes[moves[i].ID].local, &moves[i])
	}
	g.view, g.visible = g.in.View(g.tick), g.visible[:0]
	g.nodes[0].walk(g, nil)
	g.tick++
}

func (g *bruteSceneGraph) Snapshot() []scenarios.SceneNode {
	all := make([]scenarios.SceneNode, len(g.nodes))
	for id, n := range g.nodes {
		all[id] = scenarios.SceneNode{Local: n.local, World: n.world, Radius: n.radius, ID: n.id, SceneDetails: n.details}
		if n.parent != nil {
			all[id].Parent = n.parent.id
		}
	}
	return scenarios.SceneDrawn(all, g.visible)
}

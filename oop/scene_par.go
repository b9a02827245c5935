package oop

// scene, as a tree on every core. The subtrees below the top are dealt out in turn,
// so that each core gets its share of the small part of the map that is in view.
//
//	            [top]
//	     [top]         [top]
//	   /   |   \     /   |   \
//	  0    1    0   1    0    1      the core of each subtree
//
// A tick fetches what oop does. The moves and the top stay on one core. The hot loops
// are update and cull in scene.go, and with vectors update in scene_simd.go.

import (
	"example.com/dodbench/internal/forms/culling"
	"example.com/dodbench/internal/pool"
	"example.com/dodbench/scenarios"
)

const (
	nodesPerWorker    = 16384 // the least work that repays handing it to another core
	subtreesPerWorker = 8     // at least; enough to share the nodes about evenly
)

// A sceneShare is one core's subtrees, and what it has found in them.
type sceneShare struct {
	subtrees []spatial
	view     sceneView
	_        [128]byte // keeps two views off one cache line
}

type parallelSceneGraph struct {
	*sceneGraph
	workers *pool.Pool
	top     []*sceneNode // the nodes above the subtrees
	shares  []sceneShare // none if the scene is too small to share

	updateJob, cullJob func(part int)
}

// NewSceneParallel returns the form oop-par of scene. It has a Close method.
func NewSceneParallel(in *scenarios.Scene) scenarios.Form[[]scenarios.SceneNode] {
	return newParallelSceneGraph(newSceneGraph(in, Fresh, newSceneNode))
}

// NewSceneParallelSIMD returns the form oop-simd-par of scene. It has a Close method.
func NewSceneParallelSIMD(in *scenarios.Scene) scenarios.Form[[]scenarios.SceneNode] {
	return newParallelSceneGraph(newSceneGraph(in, Fresh, newVectorNode))
}

func newParallelSceneGraph(graph *sceneGraph) *parallelSceneGraph {
	g := &parallelSceneGraph{sceneGraph: graph, workers: pool.New(0)}
	g.updateJob, g.cullJob = g.updateShare, g.cullShare
	n := len(g.nodes)
	if parts := g.workers.Parts(n, nodesPerWorker); parts > 1 {
		g.shares = make([]sceneShare, parts)
		for i, subtree := range g.cut(g.root, n/(parts*subtreesPerWorker)) {
			share := &g.shares[i%parts]
			share.subtrees = append(share.subtrees, subtree)
		}
		for part := range g.shares {
			// Twice an even share, so that a list all but never grows.
			g.shares[part].view = sceneView{everyID: g.view.everyID, visible: make([]uint32, 0, 2*n/parts)}
		}
	}
	return g
}

// cut returns the subtrees of at most limit nodes below s, and adds the rest to the top.
func (g *parallelSceneGraph) cut(s spatial, limit int) (subtrees []spatial) {
	if int(s.node().size) <= limit {
		return []spatial{s}
	}
	g.top = append(g.top, s.node())
	for _, child := range s.node().children {
		subtrees = append(subtrees, g.cut(child, limit)...)
	}
	return subtrees
}

func (g *parallelSceneGraph) Tick() {
	if g.shares == nil {
		g.sceneGraph.Tick()
		return
	}
	g.move()
	g.workers.Run(len(g.shares), g.updateJob)
	g.root.update(nil, false) // finds the subtrees clean, unless a node of the top has moved
	g.workers.Run(len(g.shares), g.cullJob)

	v := &g.view
	v.begin(g.in.View(g.tick))
	for _, n := range g.top {
		if v.Sees(scenarios.SceneOrigin(&n.world), n.radius, culling.AllPlanes) {
			v.visible = append(v.visible, n.id)
		}
	}
	for part := range g.shares {
		v.visible = append(v.visible, g.shares[part].view.visible...)
	}
	g.tick++
}

func (g *parallelSceneGraph) updateShare(part int) {
	for _, s := range g.shares[part].subtrees {
		s.update(&s.node().parent.world, false)
	}
}

func (g *parallelSceneGraph) cullShare(part int) {
	share := &g.shares[part]
	share.view.begin(g.in.View(g.tick))
	for _, s := range share.subtrees {
		s.cull(&share.view, culling.AllPlanes)
	}
}

func (g *parallelSceneGraph) Close() { g.workers.Close() }

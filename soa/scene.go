package soa

// scene: columns in order of depth. The update copies each origin into columns of
// its own, so that culling never sees a matrix.
//
//	update  parent [4][4] ...   local [48][48] ...  ->  world [48][48] ...   x, y, z
//	cull    x, y, z, radius, id [4][4][4][4] ...    ->  visible
//
// A tick uses 112 bytes per node to update, and 20 to cull.

import "example.com/dodbench/scenarios"

type sceneColumns struct {
	in           *scenarios.Scene
	tick         int
	local, world []scenarios.SceneTransform
	center       [3][]float32
	radius       []float32
	parent, id   []uint32 // parent is a row
	details      []scenarios.SceneDetails

	rows    []uint32 // by id
	visible []uint32
}

// NewScene returns the form soa of scene.
func NewScene(in *scenarios.Scene) scenarios.Form[[]scenarios.SceneNode] { return newSceneByDepth(in) }

func newSceneByDepth(in *scenarios.Scene) *sceneColumns {
	ids, rows := in.ByDepth()
	return newSceneColumns(in, ids, rows)
}

// newSceneColumns takes the id of each row, with parents first, and the row of each id.
func newSceneColumns(in *scenarios.Scene, ids, rows []uint32) *sceneColumns {
	n, spheres := in.N, staggeredColumns(4, in.N)
	s := &sceneColumns{
		in: in, local: make([]scenarios.SceneTransform, n), world: make([]scenarios.SceneTransform, n),
		center: [3][]float32(spheres), radius: spheres[3], parent: make([]uint32, n),
		details: make([]scenarios.SceneDetails, n), visible: make([]uint32, 0, n), id: ids, rows: rows,
	}
	for row, id := range s.id {
		node := in.Node(int(id))
		s.local[row], s.radius[row] = node.Local, node.Radius
		s.parent[row], s.details[row] = rows[node.Parent], node.SceneDetails
	}
	if n > 0 {
		root := s.local[0]
		s.world[0], s.center[0][0], s.center[1][0], s.center[2][0] = root, root[0][3], root[1][3], root[2][3]
	}
	s.update()
	return s
}

func (s *sceneColumns) Tick() {
	s.move()
	s.update()
	s.cull()
}

func (s *sceneColumns) Stages() []scenarios.Stage { return sceneStages(s.move, s.update, s.cull) }

func sceneStages(move, update, cull func()) []scenarios.Stage {
	return []scenarios.Stage{{Name: "move", Run: move}, {Name: "update", Run: update}, {Name: "cull", Run: cull}}
}

func (s *sceneColumns) move() {
	moves := s.in.Moves(s.tick)
	for i := range moves {
		s.in.Pose(&s.local[s.rows[moves[i].ID]], &moves[i])
	}
}

func (s *sceneColumns) update() { s.compose(1, len(s.world)) }

// compose updates rows lo to hi-1.
func (s *sceneColumns) compose(lo, hi int) {
	worlds := s.world[:hi]
	locals, parents, x, y, z := s.local[:hi], s.parent[:hi], s.center[0][:hi], s.center[1][:hi], s.center[2][:hi]
	for row := lo; row < hi; row++ {
		world := &worlds[row]
		scenarios.SceneCompose(world, &worlds[parents[row]], &locals[row])
		x[row], y[row], z[row] = world[0][3], world[1][3], world[2][3]
	}
}

func (s *sceneColumns) cull() {
	view, visible, n := s.nextView(), s.visible[:0], len(s.id)
	x, y, z, radius := s.center[0][:n], s.center[1][:n], s.center[2][:n], s.radius[:n]
	for row, id := range s.id {
		if view.Sees(x[row], y[row], z[row], radius[row]) {
			visible = append(visible, id)
		}
	}
	s.visible = visible
}

// nextView returns this tick's frustum, and counts the tick as done.
func (s *sceneColumns) nextView() *scenarios.SceneFrustum {
	s.tick++
	return s.in.View(s.tick - 1)
}

func (s *sceneColumns) Snapshot() []scenarios.SceneNode {
	all := make([]scenarios.SceneNode, len(s.id))
	for row, id := range s.id {
		all[id] = scenarios.SceneNode{
			Local: s.local[row], World: s.world[row], Radius: s.radius[row],
			ID: id, Parent: s.id[s.parent[row]], SceneDetails: s.details[row],
		}
	}
	return scenarios.SceneDrawn(all, s.visible)
}

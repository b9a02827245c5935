package aos

// scene: whole records in order of depth. A parent comes before its children, so
// one loop updates and tests every node without recursion.
//
//	[root 128][depth 1][depth 1][depth 2][depth 2][depth 2] ...
//	    ^---------'--------'  ^-----'--------'--------'    parent rows
//
// A tick uses 108 bytes per node, and fetches 128. Parents are fetched again for
// their children, because a whole depth lies between them.

import "example.com/dodbench/scenarios"

type flatScene struct {
	in      *scenarios.Scene
	tick    int
	nodes   []scenarios.SceneNode // Parent is a row here, not an id
	rows    []uint32              // by id
	visible []uint32
}

// NewScene returns the form aos of scene.
func NewScene(in *scenarios.Scene) scenarios.Form[[]scenarios.SceneNode] {
	ids, rows := in.ByDepth()
	s := &flatScene{in: in, nodes: make([]scenarios.SceneNode, in.N), rows: rows, visible: make([]uint32, 0, in.N)}
	for row, id := range ids {
		n := &s.nodes[row]
		*n = in.Node(int(id))
		n.Parent, n.World = rows[n.Parent], n.Local
		if row > 0 {
			scenarios.SceneCompose(&n.World, &s.nodes[n.Parent].World, &n.Local)
		}
	}
	return s
}

func (s *flatScene) Tick() {
	nodes, moves := s.nodes, s.in.Moves(s.tick)
	for i := range moves {
		s.in.Pose(&nodes[s.rows[moves[i].ID]].Local, &moves[i])
	}
	view, visible := s.in.View(s.tick), s.visible[:0]
	for row := range nodes {
		n := &nodes[row]
		if row > 0 {
			scenarios.SceneCompose(&n.World, &nodes[n.Parent].World, &n.Local)
		}
		if at := scenarios.SceneOrigin(&n.World); view.Sees(at.X, at.Y, at.Z, n.Radius) {
			visible = append(visible, n.ID)
		}
	}
	s.visible = visible
	s.tick++
}

func (s *flatScene) Snapshot() []scenarios.SceneNode {
	all := make([]scenarios.SceneNode, len(s.nodes))
	for _, n := range s.nodes {
		n.Parent = s.nodes[n.Parent].ID
		all[n.ID] = n
	}
	return scenarios.SceneDrawn(all, s.visible)
}

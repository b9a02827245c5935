package scenarios

import (
	"math"
	"slices"
)

// The rules of scene. A tick takes a tree of nodes through three steps:
//
//	move    some nodes get a new local transform; the root never does
//	update  world = parent's world * local, and the root's world is its local
//	cull    list the nodes whose sphere is behind none of the frustum's six planes
//
// A node's sphere is centered on the origin of its world transform. The order of
// the list is free.

// A SceneNode is 128 bytes. Ids are in depth-first order, and the root is 0.
type SceneNode struct {
	Local, World SceneTransform
	Radius       float32
	ID, Parent   uint32 // the root is its own parent
	Drawn        uint32 // in a snapshot, how often the last tick listed it: 0 or 1
	SceneDetails
}

// SceneDetails is the cold data: the renderer uses it, updating and culling do not.
type SceneDetails struct{ Mesh, Material, Layer, Tint uint32 }

// A SceneMove gives one node a new local transform. See [Scene.Pose].
type SceneMove struct {
	ID   uint32
	turn uint32
	pos  Vec3
}

var (
	sceneMoving  = Param{Key: "moving", Doc: "models that move in a tick", Unit: "%", Default: 1, Max: 100}
	sceneVisible = Param{Key: "visible", Doc: "nodes in view", Unit: "%", Default: 5, Max: 100}
)

// SceneParams returns the parameters of scene.
func SceneParams() []Param { return []Param{sceneMoving, sceneVisible} }

// Scene is the input of the scene scenario: a square map, cut by quarters into
// groups, with models of a few levels of parts at the bottom. Neighbors in the
// tree are neighbors on the map, which is what its early-outs need.
type Scene struct {
	N    int
	Seed uint64

	outline []sceneOutline // by id
	turns   [sceneTurns]SceneTransform
	moves   timetable[SceneMove]
	views   []SceneFrustum
}

const (
	sceneSpacing = 8  // the map has a square of this side for every node
	sceneTurns   = 32 // few enough to stay in the first-level cache
)

// NewScene builds the input that c selects.
func NewScene(c Config) (*Scene, error) {
	if err := c.Check(SceneParams()); err != nil {
		return nil, err
	}
	in := &Scene{N: c.N, Seed: c.Seed}
	d := newDice(c.Seed, -3, 0)
	for i := range in.turns {
		in.turns[i] = d.sceneTurn()
	}
	side := sceneSpacing * float32(math.Sqrt(float64(c.N)))
	plan := scenePlan{dice: d, outline: make([]sceneOutline, 0, c.N)}
	plan.add(0, Vec3{}, scenePlot{size: [2]float32{side, side}, nodes: c.N})
	in.outline = plan.outline
	in.moves = in.scriptMoves(plan.models, c.value(sceneMoving))
	in.views = scenePatrol(side, float32(c.value(sceneVisible)/100))
	return in, nil
}

// scriptMoves picks the models of each tick afresh. Each shifts and turns at its
// root, which moves all its nodes, and bends at one of its parts.
func (in *Scene) scriptMoves(models []sceneModel, percent float64) timetable[SceneMove] {
	perTick := float64(len(models)) * percent / 100
	// Enough ticks that no branch predictor learns the cycle.
	ticks := int(min(max(2, (1<<14)/perTick), 4096))
	return newTimetable(ticks, func(add func(int, SceneMove)) {
		d, order := newDice(in.Seed, -4, 0), Shuffled(in.Seed, len(models))
		move := func(id int) SceneMove {
			return SceneMove{uint32(id), uint32(d.below(sceneTurns)), in.outline[id].home.Add(d.point(0.5))}
		}
		for tick := range ticks {
			picked := order[:min(len(order), int(float64(tick+1)*perTick)-int(float64(tick)*perTick))]
			for i := range picked {
				j := i + d.below(len(order)-i)
				order[i], order[j] = order[j], order[i]
			}
			slices.Sort(picked)
			for _, i := range picked {
				m := models[i]
				add(tick, move(m.root))
				if m.size > 1 {
					add(tick, move(m.root+1+d.below(m.size-1)))
				}
			}
		}
	})
}

// Node returns node id as it is before the first tick, but for its world
// transform, which is the form's to compute.
func (in *Scene) Node(id int) SceneNode {
	d, outline := newDice(in.Seed, -2, id), in.outline[id]
	n := SceneNode{
		Local: sceneIdentity, Radius: d.between(0.25, 1), ID: uint32(id), Parent: outline.parent,
		SceneDetails: SceneDetails{uint32(d.below(256)), uint32(d.below(64)), uint32(d.below(4)), d.bits()},
	}
	if outline.turns {
		n.Local = in.turns[d.below(sceneTurns)]
	}
	n.Local[0][3], n.Local[1][3], n.Local[2][3] = outline.home.X, outline.home.Y, outline.home.Z
	return n
}

// DepthFirst returns the ids in depth-first order, which is their own. Parents come
// before their children, and a subtree stands together.
func (in *Scene) DepthFirst() []uint32 {
	ids := make([]uint32, in.N)
	for id := range ids {
		ids[id] = uint32(id)
	}
	return ids
}

// ByDepth returns the ids in breadth-first order, and each id's place in it.
// Parents come before their children, and siblings stand together.
func (in *Scene) ByDepth() (ids, rows []uint32) {
	depths := make([]uint8, in.N)
	var next [math.MaxUint8]uint32 // by depth: first its number of nodes, then its next row
	for id := 1; id < in.N; id++ {
		depths[id] = depths[in.outline[id].parent] + 1
		next[depths[id]]++
	}
	for depth, row := 1, uint32(1); depth < len(next); depth++ {
		next[depth], row = row, row+next[depth]
	}
	ids, rows = make([]uint32, in.N), make([]uint32, in.N)
	for id, depth := range depths {
		ids[next[depth]], rows[id] = uint32(id), next[depth]
		next[depth]++
	}
	return ids, rows
}

// Moves returns the moves of a tick, in order of id.
func (in *Scene) Moves(tick int) []SceneMove { return in.moves.at(tick) }

// Pose sets local to the transform that m gives its node.
func (in *Scene) Pose(local *SceneTransform, m *SceneMove) {
	*local = in.turns[m.turn%sceneTurns]
	local[0][3], local[1][3], local[2][3] = m.pos.X, m.pos.Y, m.pos.Z
}

// View returns the frustum of a tick, which the caller must not change.
func (in *Scene) View(tick int) *SceneFrustum { return &in.views[tick%len(in.views)] }

// SceneDrawn records a tick's list of visible ids in a snapshot, and returns it.
func SceneDrawn(nodes []SceneNode, visible []uint32) []SceneNode {
	for _, id := range visible {
		nodes[id].Drawn++
	}
	return nodes
}

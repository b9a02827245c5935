package scenarios

// The shape of the tree in scene.

// sceneOutline is the part of a node that depends on the others.
type sceneOutline struct {
	parent uint32
	home   Vec3 // relative to the parent
	turns  bool // groups do not, so that their quarters stay square to the map
}

// A sceneModel is the nodes with ids root to root+size-1.
type sceneModel struct{ root, size int }

const sceneModelMax = 32 // nodes

// A scenePlot is a rectangle of the map and the number of nodes to put on it.
type scenePlot struct {
	center, size [2]float32 // x and z
	nodes        int
}

// cut divides a plot across its longer side, keeping the density even.
func (p scenePlot) cut(d *dice) [2]scenePlot {
	if p.nodes == 0 {
		return [2]scenePlot{}
	}
	axis := 0
	if p.size[1] > p.size[0] {
		axis = 1
	}
	a, b := p, p
	a.nodes = int(float32(p.nodes) * d.between(0.35, 0.65))
	b.nodes -= a.nodes
	a.size[axis] = p.size[axis] * float32(a.nodes) / float32(p.nodes)
	b.size[axis] -= a.size[axis]
	a.center[axis] -= float32(b.size[axis] / 2)
	b.center[axis] += float32(a.size[axis] / 2)
	return [2]scenePlot{a, b}
}

// A scenePlan is a tree while it grows.
type scenePlan struct {
	dice    dice
	outline []sceneOutline
	models  []sceneModel
}

// add fills a plot with one subtree of the node parent, which stands at origin.
func (s *scenePlan) add(parent int, origin Vec3, plot scenePlot) {
	if plot.nodes == 0 {
		return
	}
	id, center := len(s.outline), Vec3{X: plot.center[0], Z: plot.center[1]}
	isModel := id > 0 && plot.nodes <= sceneModelMax
	s.outline = append(s.outline, sceneOutline{uint32(parent), center.Sub(origin), isModel})
	if isModel {
		s.models = append(s.models, sceneModel{id, plot.nodes})
		s.addParts(id, plot.nodes-1)
		return
	}
	plot.nodes--
	for _, half := range plot.cut(&s.dice) {
		for _, quarter := range half.cut(&s.dice) {
			s.add(id, center, quarter)
		}
	}
}

// addParts hangs count nodes below parent, in limbs of random size.
func (s *scenePlan) addParts(parent, count int) {
	for longest := count/2 + 1; count > 0; {
		id, limb := len(s.outline), min(count, 1+s.dice.below(longest))
		s.outline = append(s.outline, sceneOutline{uint32(parent), s.dice.point(1.5), true})
		s.addParts(id, limb-1)
		count -= limb
	}
}

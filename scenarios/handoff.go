package scenarios

// The rules of handoff. A sender owns a behavior tree of n nodes, and a receiver with
// memory of its own runs it, as a coprocessor or another process would. In a tick:
//
//	edit   the sender gives one leaf a new value
//	send   the whole tree goes to the receiver, which keeps no pointer into the sender's
//	run    some agents each go through the receiver's tree once, as in [Decide]

// A NodeKind says what a [TreeNode] does.
type NodeKind uint8

// The kinds of node. None keeps state, so a run always ends.
const (
	SequenceNode NodeKind = iota // runs its children until one fails
	FallbackNode                 // runs its children until one succeeds
	TestNode                     // succeeds if the agent's [Sensed] is below Value
	ActNode                      // adds Value to the agent's decision, and succeeds
)

// A TreeNode is 8 bytes of a tree in pre-order. It holds no pointer, so it means the
// same at any address.
type TreeNode struct {
	Kind  NodeKind
	Sense uint8
	Value uint16
	End   uint32 // of its subtree, which is where its next sibling starts
}

// Sensed returns one of an agent's senses.
func Sensed(senses uint64, sense uint8) uint16 { return uint16(senses >> (sense & 63)) }

// Decide runs the subtree at node i for an agent, and reports whether it succeeded.
func Decide(tree []TreeNode, i uint32, senses uint64, decision *uint32) bool {
	node := tree[i]
	switch node.Kind {
	case TestNode:
		return Sensed(senses, node.Sense) < node.Value
	case ActNode:
		*decision += uint32(node.Value)
		return true
	}
	goOn := node.Kind == SequenceNode
	for child := i + 1; child < node.End; child = tree[child].End {
		if Decide(tree, child, senses, decision) != goOn {
			return !goOn
		}
	}
	return goOn
}

// HandoffState is the snapshot of handoff.
type HandoffState struct {
	Tree      []TreeNode // the receiver's
	Decisions []uint32   // of the latest tick, by agent
}

var handoffAgents = Param{Key: "agents", Doc: "agents that run each copy", Default: 4, Max: 4096, Whole: true}

// HandoffParams returns the parameters of handoff.
func HandoffParams() []Param { return []Param{handoffAgents} }

// Handoff is the input of the handoff scenario.
type Handoff struct {
	Tree   []TreeNode // before the first tick; a form must not change it
	Agents int        // 0 if there is no tree

	seed   uint64
	leaves []uint32
}

// NewHandoff builds the input that c selects.
func NewHandoff(c Config) (*Handoff, error) {
	if err := c.Check(HandoffParams()); err != nil {
		return nil, err
	}
	in := &Handoff{Tree: make([]TreeNode, 0, c.N), seed: c.Seed}
	if d := newDice(c.Seed, -2, 0); c.N > 0 {
		in.Agents = int(c.value(handoffAgents))
		in.grow(&d, c.N, FallbackNode)
	}
	return in, nil
}

// grow appends a subtree of size nodes. Sequences and fallbacks take turns, with up
// to 5 children of uneven sizes, and 2 leaves in 3 are tests.
func (in *Handoff) grow(d *dice, size int, kind NodeKind) {
	node := TreeNode{Kind: kind, End: uint32(len(in.Tree) + size)}
	if size == 1 {
		node.Kind, node.Value = ActNode, uint16(d.bits())
		if d.below(3) > 0 {
			node.Kind, node.Sense = TestNode, uint8(d.below(49))
		}
		in.leaves = append(in.leaves, uint32(len(in.Tree)))
	}
	in.Tree = append(in.Tree, node)
	for left, children := size-1, 2+d.below(4); left > 0; children-- {
		share := left
		if children > 1 {
			share = min(left, 1+d.below(2*left/children))
		}
		in.grow(d, share, SequenceNode+FallbackNode-kind)
		left -= share
	}
}

// A TreeEdit gives a new value to the leaf that has Leaf others before it, and is node Node.
type TreeEdit struct {
	Leaf, Node int
	Value      uint16
}

// Edit returns the edit of a tick. There must be a tree.
func (in *Handoff) Edit(tick int) TreeEdit {
	d := newDice(in.seed, tick, 0)
	leaf := d.below(len(in.leaves))
	return TreeEdit{leaf, int(in.leaves[leaf]), uint16(d.bits())}
}

// Senses returns what an agent senses in a tick.
func (in *Handoff) Senses(tick, agent int) uint64 {
	return mix(in.seed + golden*uint64(tick*in.Agents+agent))
}

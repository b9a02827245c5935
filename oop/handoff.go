package oop

// handoff: the tree is objects, whose pointers mean nothing to the receiver. Each
// node writes itself into a stream, and the receiver makes new objects from that.
//
//	sender    [node] ─> [children] ─> [node] ─> [children] ─> [leaf]
//	             write
//	stream    [node 8|node 8|node 8] ...      already in the receiver's memory
//	             read
//	receiver  [node] ─> [children] ─> [node] ─> [children] ─> [leaf]
//
// A tick reads about 30 bytes per node, writes and reads 8, and allocates about 30.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

// A treeNode is an object of any kind.
type treeNode interface {
	decide(senses uint64, decision *uint32) bool
	// write appends the subtree in pre-order.
	write(stream []scenarios.TreeNode) []scenarios.TreeNode
}

type (
	sequenceNode struct{ children []treeNode }
	fallbackNode struct{ children []treeNode }
	testNode     struct {
		sense uint8
		limit uint16
	}
	actNode struct{ amount uint16 }
)

func (s *sequenceNode) decide(senses uint64, decision *uint32) bool {
	for _, child := range s.children {
		if !child.decide(senses, decision) {
			return false
		}
	}
	return true
}

func (f *fallbackNode) decide(senses uint64, decision *uint32) bool {
	for _, child := range f.children {
		if child.decide(senses, decision) {
			return true
		}
	}
	return false
}

func (t *testNode) decide(senses uint64, _ *uint32) bool {
	return scenarios.Sensed(senses, t.sense) < t.limit
}

func (a *actNode) decide(_ uint64, decision *uint32) bool {
	*decision += uint32(a.amount)
	return true
}

func (s *sequenceNode) write(stream []scenarios.TreeNode) []scenarios.TreeNode {
	return writeParent(stream, scenarios.SequenceNode, s.children)
}

func (f *fallbackNode) write(stream []scenarios.TreeNode) []scenarios.TreeNode {
	return writeParent(stream, scenarios.FallbackNode, f.children)
}

func writeParent(stream []scenarios.TreeNode, kind scenarios.NodeKind, children []treeNode) []scenarios.TreeNode {
	at := len(stream)
	stream = append(stream, scenarios.TreeNode{Kind: kind})
	for _, child := range children {
		stream = child.write(stream)
	}
	stream[at].End = uint32(len(stream))
	return stream
}

func (t *testNode) write(stream []scenarios.TreeNode) []scenarios.TreeNode {
	end := uint32(len(stream) + 1)
	return append(stream, scenarios.TreeNode{Kind: scenarios.TestNode, Sense: t.sense, Value: t.limit, End: end})
}

func (a *actNode) write(stream []scenarios.TreeNode) []scenarios.TreeNode {
	return append(stream, scenarios.TreeNode{Kind: scenarios.ActNode, Value: a.amount, End: uint32(len(stream) + 1)})
}

// readTree makes objects of the subtree at node i.
func readTree(stream []scenarios.TreeNode, i uint32) treeNode {
	node := stream[i]
	switch node.Kind {
	case scenarios.TestNode:
		return &testNode{node.Sense, node.Value}
	case scenarios.ActNode:
		return &actNode{node.Value}
	}
	children := make([]treeNode, 0, countChildren(stream, i))
	for child := i + 1; child < node.End; child = stream[child].End {
		children = append(children, readTree(stream, child))
	}
	if node.Kind == scenarios.SequenceNode {
		return &sequenceNode{children}
	}
	return &fallbackNode{children}
}

func countChildren(stream []scenarios.TreeNode, i uint32) (count int) {
	for child := i + 1; child < stream[i].End; child = stream[child].End {
		count++
	}
	return count
}

// valuesOf appends where each leaf of a subtree keeps its value, as an editor would.
func valuesOf(values []*uint16, b treeNode) []*uint16 {
	var children []treeNode
	switch b := b.(type) {
	case *testNode:
		return append(values, &b.limit)
	case *actNode:
		return append(values, &b.amount)
	case *sequenceNode:
		children = b.children
	case *fallbackNode:
		children = b.children
	}
	for _, child := range children {
		values = valuesOf(values, child)
	}
	return values
}

type objectHandoff struct {
	in             *scenarios.Handoff
	tick           int
	tree, received treeNode // nil if there are no nodes
	values         []*uint16
	stream         []scenarios.TreeNode
	decisions      []uint32
}

// NewHandoff returns the form oop of handoff.
func NewHandoff(in *scenarios.Handoff) scenarios.Form[scenarios.HandoffState] {
	return newObjectHandoff(in)
}

func newObjectHandoff(in *scenarios.Handoff) *objectHandoff {
	h := &objectHandoff{in: in, stream: slices.Clone(in.Tree), decisions: make([]uint32, in.Agents)}
	if len(in.Tree) > 0 {
		h.tree, h.received = readTree(in.Tree, 0), readTree(in.Tree, 0)
		h.values = valuesOf(nil, h.tree)
	}
	return h
}

func (h *objectHandoff) Tick() {
	if h.tree == nil {
		return
	}
	h.editAndSend()
	h.received = readTree(h.stream, 0)
	h.runObjects()
	h.tick++
}

func (h *objectHandoff) editAndSend() {
	edit := h.in.Edit(h.tick)
	*h.values[edit.Leaf] = edit.Value
	h.stream = h.tree.write(h.stream[:0])
}

func (h *objectHandoff) runObjects() {
	clear(h.decisions)
	for agent := range h.decisions {
		h.received.decide(h.in.Senses(h.tick, agent), &h.decisions[agent])
	}
}

func (h *objectHandoff) Snapshot() scenarios.HandoffState {
	state := scenarios.HandoffState{Decisions: slices.Clone(h.decisions)}
	if h.received != nil {
		state.Tree = h.received.write(nil)
	}
	return state
}

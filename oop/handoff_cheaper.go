package oop

// handoff, with less work for the receiver. The sender is that of handoff.go.
//
//	pooled     stream ─> [sequence|sequence|...] [test|test|...] ...    no allocation
//	flattened  stream                                                   no objects
//
// The first fills the same few arrays of objects in every tick. The second runs the
// stream as it is, with scenarios.Decide, so that a tick only reads about 30 bytes
// per node and writes 8.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

// The pools have room for a whole tree, so their objects never move.
type pooledHandoff struct {
	*objectHandoff
	sequences []sequenceNode
	fallbacks []fallbackNode
	tests     []testNode
	acts      []actNode
	children  []treeNode
}

// NewHandoffPooled returns the form oop-pooled of handoff.
func NewHandoffPooled(in *scenarios.Handoff) scenarios.Form[scenarios.HandoffState] {
	var count [scenarios.ActNode + 1]int
	for _, node := range in.Tree {
		count[node.Kind]++
	}
	return &pooledHandoff{
		objectHandoff: newObjectHandoff(in), children: make([]treeNode, len(in.Tree)),
		sequences: make([]sequenceNode, count[scenarios.SequenceNode]),
		fallbacks: make([]fallbackNode, count[scenarios.FallbackNode]),
		tests:     make([]testNode, count[scenarios.TestNode]),
		acts:      make([]actNode, count[scenarios.ActNode]),
	}
}

func (h *pooledHandoff) Tick() {
	if h.tree == nil {
		return
	}
	h.editAndSend()
	h.sequences, h.fallbacks, h.tests, h.acts = h.sequences[:0], h.fallbacks[:0], h.tests[:0], h.acts[:0]
	h.children = h.children[:0]
	h.received = h.read(0)
	h.runObjects()
	h.tick++
}

// read is readTree, with objects from the pools.
func (h *pooledHandoff) read(i uint32) treeNode {
	node := h.stream[i]
	switch node.Kind {
	case scenarios.TestNode:
		h.tests = append(h.tests, testNode{node.Sense, node.Value})
		return &h.tests[len(h.tests)-1]
	case scenarios.ActNode:
		h.acts = append(h.acts, actNode{node.Value})
		return &h.acts[len(h.acts)-1]
	}
	first := len(h.children)
	h.children = h.children[:first+countChildren(h.stream, i)]
	children, child := h.children[first:], i+1
	for k := range children {
		children[k], child = h.read(child), h.stream[child].End
	}
	if node.Kind == scenarios.SequenceNode {
		h.sequences = append(h.sequences, sequenceNode{children})
		return &h.sequences[len(h.sequences)-1]
	}
	h.fallbacks = append(h.fallbacks, fallbackNode{children})
	return &h.fallbacks[len(h.fallbacks)-1]
}

type flattenedHandoff struct{ *objectHandoff }

// NewHandoffFlattened returns the form oop-flattened of handoff.
func NewHandoffFlattened(in *scenarios.Handoff) scenarios.Form[scenarios.HandoffState] {
	h := newObjectHandoff(in)
	h.received = nil
	return &flattenedHandoff{h}
}

func (h *flattenedHandoff) Tick() {
	if h.tree == nil {
		return
	}
	h.editAndSend()
	clear(h.decisions)
	for agent := range h.decisions {
		scenarios.Decide(h.stream, 0, h.in.Senses(h.tick, agent), &h.decisions[agent])
	}
	h.tick++
}

func (h *flattenedHandoff) Snapshot() scenarios.HandoffState {
	return scenarios.HandoffState{Tree: slices.Clone(h.stream), Decisions: slices.Clone(h.decisions)}
}

package aos

// handoff: the sender keeps the tree as one array with no pointers, so to send it
// is to copy it, and the receiver runs the bytes as they come.
//
//	sender    [node 8|node 8|node 8|node 8] ...
//	             copy
//	receiver  [node 8|node 8|node 8|node 8] ...
//
// A tick reads 8 bytes per node and writes 8. The run is scenarios.Decide.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

type flatHandoff struct {
	in             *scenarios.Handoff
	tick           int
	tree, received []scenarios.TreeNode
	decisions      []uint32
}

// NewHandoff returns the form flat of handoff.
func NewHandoff(in *scenarios.Handoff) scenarios.Form[scenarios.HandoffState] {
	return &flatHandoff{
		in: in, tree: slices.Clone(in.Tree), received: slices.Clone(in.Tree), decisions: make([]uint32, in.Agents),
	}
}

func (h *flatHandoff) Tick() {
	if len(h.tree) == 0 {
		return
	}
	edit := h.in.Edit(h.tick)
	h.tree[edit.Node].Value = edit.Value
	copy(h.received, h.tree)
	clear(h.decisions)
	for agent := range h.decisions {
		scenarios.Decide(h.received, 0, h.in.Senses(h.tick, agent), &h.decisions[agent])
	}
	h.tick++
}

func (h *flatHandoff) Snapshot() scenarios.HandoffState {
	return scenarios.HandoffState{Tree: slices.Clone(h.received), Decisions: slices.Clone(h.decisions)}
}

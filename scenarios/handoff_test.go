package scenarios_test

import (
	"slices"
	"testing"

	"example.com/dodbench/internal/plumbing/must"
	"example.com/dodbench/oop"
	"example.com/dodbench/scenarios"
)

func TestDecide(t *testing.T) {
	// Fallback(Sequence(act 1, low sense below 5, act 10), Sequence(high sense below 5, act 100))
	tree := []scenarios.TreeNode{
		{Kind: scenarios.FallbackNode, End: 8},
		{Kind: scenarios.SequenceNode, End: 5},
		{Kind: scenarios.ActNode, Value: 1, End: 3},
		{Kind: scenarios.TestNode, Value: 5, End: 4},
		{Kind: scenarios.ActNode, Value: 10, End: 5},
		{Kind: scenarios.SequenceNode, End: 8},
		{Kind: scenarios.TestNode, Sense: 16, Value: 5, End: 7},
		{Kind: scenarios.ActNode, Value: 100, End: 8},
	}
	for senses, want := range map[uint64]uint32{4<<16 | 4: 11, 4<<16 | 5: 101, 5<<16 | 5: 1} {
		var got uint32
		if succeeded := scenarios.Decide(tree, 0, senses, &got); got != want || succeeded != (want > 1) {
			t.Errorf("senses %#x: got %d and %v, want %d", senses, got, succeeded, want)
		}
	}
}

func TestEveryEditReachesTheReceiver(t *testing.T) {
	in := must.Get(scenarios.NewHandoff(scenarios.Config{N: 1024, Seed: 1}))
	form, want, decisions := oop.NewHandoff(in), slices.Clone(in.Tree), map[uint32]bool{}
	if len(want) != 1024 || want[0].End != 1024 {
		t.Fatalf("the tree has %d nodes, and its root ends at %d", len(want), want[0].End)
	}
	for tick := range 50 {
		edit := in.Edit(tick)
		want[edit.Node].Value = edit.Value
		form.Tick()
		got := form.Snapshot()
		if !slices.Equal(got.Tree, want) {
			t.Fatalf("after tick %d the receiver has another tree", tick)
		}
		for _, decision := range got.Decisions {
			decisions[decision] = true
		}
	}
	if len(decisions) < 20 {
		t.Errorf("200 runs come to only %d decisions, so their paths could be learned", len(decisions))
	}
}

package visits

import (
	"cmp"
	"slices"
	"testing"

	"example.com/dodbench/internal/plumbing/must"
	"example.com/dodbench/scenarios"
)

func TestBlocksHoldEveryRecordAndVisitInOrder(t *testing.T) {
	const n = 1000 // three blocks and a part
	in := must.Get(scenarios.NewRecords(scenarios.Config{N: n, Seed: 1, Set: map[string]float64{"visits": 30}}))
	sorter := NewSorter(n)
	for tick := range 5 {
		var got []scenarios.RecordVisit
		next := 0
		for block := range Blocks(in, sorter.Sort(in.Visits(tick))) {
			outside := func(v scenarios.RecordVisit) bool { return int(v.ID) < block.Lo || int(v.ID) >= block.Hi }
			if block.Lo != next || slices.ContainsFunc(block.Visits, outside) {
				t.Fatalf("tick %d: after record %d comes %v", tick, next, block)
			}
			got, next = append(got, block.Visits...), block.Hi
		}
		want := slices.Clone(in.Visits(tick))
		slices.SortFunc(want, func(a, b scenarios.RecordVisit) int { return cmp.Compare(a.ID, b.ID) })
		if next != n || !slices.Equal(got, want) {
			t.Fatalf("tick %d: the blocks end at %d, with the visits %v, want %v", tick, next, got, want)
		}
	}
}

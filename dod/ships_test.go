package dod

import (
	"testing"

	"example.com/dodbench/scenarios"
)

// The order of rows is in no snapshot, so the tests of equivalence cannot see it.
func TestSortingKeepsUpWithRefits(t *testing.T) {
	in, err := scenarios.NewShips(scenarios.Config{N: 4096, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	w := &sortedShipTables{shipTables: newShipTables(in, true)}
	for range 1000 {
		w.Tick()
	}
	for _, owners := range [][]uint32{w.engines.owners, w.shields.owners} {
		descents := 0
		for row := 1; row < len(owners); row++ {
			if owners[row] < owners[row-1] {
				descents++
			}
		}
		if descents > len(owners)/16 {
			t.Errorf("%d of %d rows have a lower owner than the row before", descents, len(owners))
		}
	}
}

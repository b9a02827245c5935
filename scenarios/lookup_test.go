package scenarios_test

import (
	"testing"

	"example.com/dodbench/scenarios"
	"example.com/dodbench/soa"
)

// newLookup also returns the prices by key.
func newLookup(t *testing.T, n int, misses float64) (*scenarios.Lookup, map[uint32]uint32) {
	t.Helper()
	in, err := scenarios.NewLookup(scenarios.Config{N: n, Seed: 3, Set: map[string]float64{"misses": misses}})
	if err != nil {
		t.Fatal(err)
	}
	prices := map[uint32]uint32{}
	for id := range n {
		prices[in.Item(id).Key] = in.Item(id).Price
	}
	return in, prices
}

func TestLookupKeysAreDistinctAndNotZero(t *testing.T) {
	if _, prices := newLookup(t, 200_000, 0); len(prices) != 200_000 || prices[0] != 0 {
		t.Errorf("200000 items have %d keys, and key 0 has the price %d", len(prices), prices[0])
	}
}

func TestLookupAnswersArePrices(t *testing.T) {
	in, prices := newLookup(t, 300, 30)
	form := soa.NewLookupBranchless(in)
	for tick := range 50 {
		form.Tick()
		for i, got := range form.Snapshot().Answers {
			if key := in.Queries(tick)[i]; got != prices[key] {
				t.Fatalf("tick %d: key %#x has the price %d, want %d", tick, key, got, prices[key])
			}
		}
	}
}

// 1,024 ticks make 65,536 look-ups.
func TestLookupMissesAreExactAndHitsAreEven(t *testing.T) {
	for misses, want := range map[float64]int{0: 0, 25: 16_384, 100: 65_536} {
		in, prices := newLookup(t, 16, misses)
		asked := map[uint32]int{} // by price, which is 0 for a miss
		for tick := range 1024 {
			for _, key := range in.Queries(tick) {
				asked[prices[key]]++
			}
		}
		if asked[0] != want {
			t.Errorf("misses=%v: %d look-ups miss, want %d", misses, asked[0], want)
		}
		each := (65_536 - want) / 16
		for _, price := range prices {
			if got := asked[price]; got < each*9/10 || got > each*11/10 {
				t.Errorf("misses=%v: an item is asked for %d times, want about %d", misses, got, each)
			}
		}
	}
}

package scenarios_test

import (
	"math"
	"runtime"
	"testing"

	"example.com/dodbench/aos"
	"example.com/dodbench/internal/suite/catalog"
	"example.com/dodbench/scenarios"
)

func TestContentionKeepsItsCoinsAndPaysAtTheChosenRate(t *testing.T) {
	const n, ticks = 500, 40
	for _, interact := range []float64{0, 10, 100} {
		in, err := scenarios.NewContention(scenarios.Config{N: n, Seed: 1, Set: map[string]float64{"interact": interact}})
		if err != nil {
			t.Fatal(err)
		}
		form := aos.NewContention(in)
		totals := func() (coins, sales uint32) {
			for _, s := range form.Snapshot() {
				coins, sales = coins+s.Coins+s.Till.Coins, sales+s.Sales+s.Till.Sales
				if s.Till.Sales == 1 && s.Till.Patron == s.ID {
					t.Errorf("merchant %d paid itself", s.ID)
				}
			}
			return coins, sales
		}
		before, _ := totals()
		for range ticks {
			form.Tick()
		}
		after, sales := totals()
		if want := n * ticks * interact / 100; after != before || math.Abs(float64(sales)-want) > 4*math.Sqrt(want*(1-interact/100)) {
			t.Errorf("interact=%v: %d coins became %d, in %d payments where about %v were due", interact, before, after, sales, want)
		}
	}
}

// The shared trials are mostly too small to be split. Here workers do collide,
// so a missing lock loses payments, and the race detector sees it.
func TestContentionFormsAgreeWhenWorkersCollide(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	s, err := catalog.Find("contention")
	if err != nil {
		t.Fatal(err)
	}
	for _, workers := range []float64{2, 3, 7} {
		for _, interact := range []float64{5, 100} {
			c := scenarios.Config{N: 2000, Seed: 9, Set: map[string]float64{"workers": workers, "interact": interact}}
			if mismatch := firstMismatch(t, s.Forms, trial{c, 12}); mismatch != "" {
				t.Errorf("%v: %s", c.Set, mismatch)
			}
		}
	}
}

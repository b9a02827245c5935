package findings

import (
	"fmt"
	"strings"
	"testing"

	"example.com/dodbench/internal/suite"
)

// tried returns the toy at n=1K, with some times back to back and some samples under a condition.
func tried(t *testing.T, usual times, condition suite.Condition, samples map[string][]float64) (*Scenario, *Trial) {
	t.Helper()
	run := invent(t, []suite.Point{{N: 1024}}, usual)
	var text strings.Builder
	for _, c := range run.Cases {
		c = c.Under(condition, 1)
		run.Conditions = append(run.Conditions, c)
		for _, ns := range samples[c.Form] {
			const heapOf64MiB = 64 << 10
			fmt.Fprintln(&text, c.Name(), 1, ns, suite.TimeUnit, heapOf64MiB, suite.MemoryUnit)
		}
	}
	run.Conditioned = read(t, text.String())
	s := Of(run)[0]
	if len(s.Points) != 1 || len(s.Trials) != 1 {
		t.Fatalf("got %d points and %d trials, want one of each", len(s.Points), len(s.Trials))
	}
	return s, s.Trials[0]
}

func fourTimes(ns float64) []float64 { return []float64{ns, ns, ns, ns} }

func TestWhatAConditionChanges(t *testing.T) {
	for want, oop := range map[string][]float64{
		"0 of 2 comparisons.": fourTimes(22), // shown, but too little to tell of
		"1 of 2 comparisons. Above all, aos is 1.20× faster than oop, where it was 2.0× faster.": fourTimes(12),
		"1 of 2 comparisons. Above all, aos is equal to oop, where it was 2.0× faster.":          fourTimes(10),
		"1 of 2 comparisons. Above all, aos is 2.0× slower than oop, where it was 2.0× faster.":  fourTimes(5),

		// Noise is no change.
		"0 of 2 comparisons (1 unresolved).": {5, 20, 6, 18},
	} {
		samples := map[string][]float64{"oop": oop, "aos": fourTimes(10), "dod": fourTimes(1)}
		s, trial := tried(t, times{"oop": {20}, "aos": {10}, "dod": {1}}, suite.Optimized, samples)
		// Where oop has become the best of its side, its duel with dod is one more comparison.
		if oop[0] <= 10 && oop[1] <= 10 {
			want = strings.Replace(want, "1 of 2", "2 of 3", 1)
		}
		equal(t, s.Effect(trial), "With PGO at n=1K, a change is shown in "+want)
		if overturns := oop[1] <= 10; overturns != (Overturned([]*Scenario{s}) != nil) {
			t.Errorf("with oop at %v, the overturned verdicts are %v", oop, Overturned([]*Scenario{s}))
		}
	}
}

func TestTheCollectorsBill(t *testing.T) {
	// With 64 MiB of its own and 64 MiB of the game's, a form is collected every 128 frames.
	collections := times{"oop": fourTimes(100 + 128*20), "aos": fourTimes(100), "dod": {80, 150, 80, 150}}
	s, trial := tried(t, times{"oop": {10}, "aos": {20}, "dod": {1}}, suite.Collection, collections)
	equal(t, s.Collections(trial), "At n=1K a collection takes from 102 µs with aos to 2.72 ms with oop. "+
		"The difference costs a frame 20.5 µs, or 200% of that form's tick, at 1 MiB of garbage a frame.")
	if bill := trial.Bill(trial.Measured.Result("dod")); bill != 0 {
		t.Errorf("a collection that is not shown to be dearer than the cheapest has a bill of %v ns", bill)
	}
	equal(t, strings.Join(Overturned([]*Scenario{s}), "|"),
		"toy at n=1K, with the collector's bill: aos is 1.50× faster than oop, where it was 2.0× slower.")
}

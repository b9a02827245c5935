package layout

import (
	"slices"
	"strings"
	"testing"

	"example.com/dodbench/internal/bench/rundir"
)

func TestVerdictsOnTheReferenceMachine(t *testing.T) {
	run, err := rundir.Open("../../../results/reference")
	if err != nil {
		t.Fatal(err)
	}
	prices := NewPrices(run.Probed, run.Geometry)
	chase, sweep := Misses{L1: 4, L2: 4, LL: 4, Scattered: 4}, Misses{L1: 1}
	for _, c := range []struct {
		before, after    Misses
		instructions, ns float64
		start, end       string
		proposals        int
	}{
		{chase, sweep, 100, 400, "Bound by memory", "of the time.", 1},
		{chase, chase, 100, 400, "Bound by memory", "no layout change that was tried will help.", 0},
		{sweep, Misses{}, 10000, 400, "Not bound by memory", "no layout change will help.", 0},
		{Misses{}, Misses{}, 100, 5, "Not bound by memory", "no layout change will help.", 0},
		{chase, sweep, 100, 0, "It could not be timed", "bound by memory.", 1},
	} {
		s := subject{
			Benchmark: Benchmark{Misses: c.before, Instructions: c.instructions, Verdict: Verdict{Nanoseconds: c.ns}},
			proposals: []proposal{{Proposal: Proposal{Misses: c.after}}},
		}
		s.judge(prices)
		v := s.Verdict
		if !strings.HasPrefix(v.Sentence, c.start) || !strings.HasSuffix(v.Sentence, c.end) ||
			len(s.proposals) != c.proposals {
			t.Errorf("%+v: %q, with %d proposals", c, v.Sentence, len(s.proposals))
		}
		if !slices.IsSorted([]float64{0, v.Saving.Low, v.Saving.High, v.Waiting.High, 1}) {
			t.Errorf("%+v: %+v", c, v)
		}
	}
}

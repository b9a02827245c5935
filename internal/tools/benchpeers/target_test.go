package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/dodbench/internal/results/stats"
	"example.com/dodbench/internal/testutil/filetest"
)

// drifting returns ten times around a value, on a machine that slows by 1% a round.
func drifting(value float64) []float64 {
	var times []float64
	for round := range 10 {
		times = append(times, value*(1+float64(round)/100))
	}
	return times
}

func TestVerdicts(t *testing.T) {
	straddling := []float64{1, 1, 1, 1, 1, 1, 1.3, 1.3, 1.3, 1.3}
	for _, c := range []struct {
		got  target
		want verdict
	}{
		{atMost("under", 1.1, stats.PairedRatio(drifting(1.09), drifting(1))), met},
		{atMost("over", 1.1, stats.PairedRatio(drifting(1.11), drifting(1))), missed},
		{atMost("unclear", 1.1, stats.PairedRatio(straddling, drifting(1))), unresolved},
		{atLeast("enough", 4, stats.PairedRatio(drifting(5), drifting(1))), met},
		{atLeast("too little", 4, stats.PairedRatio(drifting(3), drifting(1))), missed},
		{atLeast("unclear", 1.1, stats.PairedRatio(straddling, drifting(1))), unresolved},
		{atMost("a count", 64, exactly(64)), met},
		{atMost("two rounds", 1.1, stats.PairedRatio(drifting(9)[:2], drifting(1))), unresolved},
		{atMost("absent", 1.1, stats.PairedRatio(drifting(1), nil)), notMeasured},
	} {
		if c.got.verdict != c.want {
			t.Errorf("%s: got %q, want %q", c.got.what, c.got.verdict, c.want)
		}
	}
}

func TestNeverSlowerShowsTheWorstRace(t *testing.T) {
	won, tied, lost := race{"won", drifting(0.5), drifting(1)}, race{"tied", drifting(1.01), drifting(1)}, race{"lost", drifting(1.2), drifting(1)}
	noisy := race{"noisy", []float64{0.5, 0.5, 0.5, 0.5, 2, 2, 2, 2, 2, 2}, drifting(1)}
	for _, c := range []struct {
		races []race
		want  verdict
		worst string
	}{
		{[]race{won, tied, won}, met, "tied"},
		{[]race{won, noisy, tied}, unresolved, "noisy"},
		{[]race{won}, met, "won"},
		{[]race{noisy, lost, noisy}, missed, "lost"},
		{[]race{won, {"absent", nil, drifting(1)}}, notMeasured, "absent"},
		{nil, notMeasured, ""},
	} {
		if got := neverSlower("", c.races); got.verdict != c.want || !strings.HasSuffix(got.what, c.worst) {
			t.Errorf("got %q %q, want %q at %q", got.verdict, got.what, c.want, c.worst)
		}
	}
}

func TestEnTTIsOptionalUnlessNamed(t *testing.T) {
	const noCompiler = "no-such-compiler"
	dir := t.TempDir()
	if _, version, err := findEnTT(t.Context(), noCompiler, ""); version != "" || err != nil {
		t.Errorf("without a compiler, got version %q and %v", version, err)
	}
	if _, _, err := findEnTT(t.Context(), noCompiler, dir); err == nil || !strings.Contains(err.Error(), "holds entt/entt.hpp") {
		t.Errorf("an empty folder gives %v", err)
	}
	if err := os.Mkdir(filepath.Join(dir, "entt"), 0o777); err != nil {
		t.Fatal(err)
	}
	filetest.Write(t, filepath.Join(dir, "entt", "entt.hpp"), "")
	if _, _, err := findEnTT(t.Context(), noCompiler, dir); err == nil || !strings.Contains(err.Error(), "C++ compiler") {
		t.Errorf("headers without a compiler give %v", err)
	}
}

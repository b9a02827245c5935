package findings

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/dodbench/internal/instrument/machine"
	"example.com/dodbench/internal/instrument/probe"
	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/results/stats"
	"example.com/dodbench/internal/suite"
)

// around returns six samples within 3% of v, whose median is v.
func around(v float64) []float64 {
	return []float64{0.97 * v, 0.99 * v, v, v, 1.01 * v, 1.03 * v}
}

func probed(t *testing.T, unit string, medians map[string]float64) Machine {
	t.Helper()
	var text strings.Builder
	for name, median := range medians {
		for _, v := range around(median) {
			fmt.Fprintln(&text, name, 1, v, unit)
		}
	}
	set, err := results.Read(strings.NewReader(text.String()), "probes")
	if err != nil {
		t.Fatal(err)
	}
	return Machine{Plan: probe.Plan{Cores: 4}, Results: set}
}

func TestShareIsOfTheFastestProbeThatTheFormCouldMatch(t *testing.T) {
	one, all := probe.Ceilings(20, 28, 1000, 1), probe.Ceilings(20, 28, 1000, 4)
	m := probed(t, probe.BandwidthUnit, map[string]float64{one[0].Name(): 30, one[1].Name(): 38, all[0].Name(): 76, all[1].Name(): 70})
	r := &Result{Case: suite.Case{Entities: 1000, Traffic: suite.Traffic{Read: 20, Updated: 28}}, Time: stats.Summarize(around(2))}
	is := func(s Share, ceiling float64, cores int, v stats.Verdict) bool {
		return s.Kernel == 38 && s.Ceiling == ceiling && s.Cores == cores && s.Gain.Verdict == v
	}
	if got, _ := m.Share(r); !is(got, 38, 1, stats.Equal) {
		t.Errorf("a serial form: %+v", got)
	}
	r.Form.Parallel = true
	if got, _ := m.Share(r); !is(got, 76, 4, stats.Slower) {
		t.Errorf("a parallel form: %+v", got)
	}
	r.Case.Entities++
	if got, ok := m.Share(r); ok {
		t.Errorf("a size without a probe: %+v", got)
	}
}

func TestMachineSentences(t *testing.T) {
	m := probed(t, probe.TimeUnit, map[string]float64{
		probe.BranchName(0): 0.4, probe.BranchName(50): 3, probe.BranchName(100): 0.6,
		probe.Sharing{Apart: 8, Atomic: true}.Name(): 20, probe.Sharing{Apart: 256, Atomic: true}.Name(): 2,
		probe.Sharing{Apart: 8}.Name(): 1, probe.Sharing{Apart: 256}.Name(): 1.01,
	})
	for got, want := range map[string]string{
		m.Misprediction(): "costs about 5 ns", m.FalseSharing(): "10× slower with atomic adds, and equal with plain ones",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	m.Caches = machine.Caches{L1: 32 << 10, L2: 512 << 10, L3: 32 << 20}
	m.Plan = probe.NewPlan(m.Caches, 0, true)
	if got, want := m.Levels(), []Level{{"L1", 16 << 10}, {"L2", 256 << 10}, {"L3", 4 << 20}, {"memory", 128 << 20}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

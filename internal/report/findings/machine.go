package findings

import (
	"fmt"
	"slices"

	"example.com/dodbench/internal/instrument/machine"
	"example.com/dodbench/internal/instrument/probe"
	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/results/stats"
)

// A Machine is what the probes found. A sample that they lack has no values.
type Machine struct {
	probe.Plan
	Caches  machine.Caches
	Results results.Set
}

// Time returns the ns of a step of the probe with the given name.
func (m Machine) Time(name string) stats.Sample {
	return stats.Summarize(m.Results.Benchmark(name).Values[probe.TimeUnit])
}

// Bandwidth returns the GB/s of a stream.
func (m Machine) Bandwidth(s probe.Stream) stats.Sample {
	return stats.Summarize(m.Results.Benchmark(s.Name()).Values[probe.BandwidthUnit])
}

// A Level is a cache or the memory, and the working set that stands for it.
type Level struct {
	Name  string
	Bytes int
}

// Levels returns, for each cache, the smallest working set that is at least four
// times the cache before it and at most half of this one, and then the largest.
func (m Machine) Levels() []Level {
	var levels []Level
	inner := 0
	for i, size := range []int{m.Caches.L1, m.Caches.L2, m.Caches.L3} {
		if at := slices.IndexFunc(m.Sizes, func(s int) bool { return s >= 4*inner && s <= size/2 }); at >= 0 {
			levels = append(levels, Level{fmt.Sprint("L", i+1), m.Sizes[at]})
		}
		inner = max(inner, size)
	}
	last := Level{"memory", slices.Max(m.Sizes)}
	if last.Bytes < 2*inner {
		last.Name = "the largest"
	}
	return append(levels, last)
}

// Misprediction says what a mispredicted branch costs: one taken at random half
// of the time is mispredicted half of the time, and otherwise does the mean work
// of those that are never and always taken.
func (m Machine) Misprediction() string {
	never, half, always := m.Time(probe.BranchName(0)), m.Time(probe.BranchName(50)), m.Time(probe.BranchName(100))
	predicted := (never.Median + always.Median) / 2
	switch g := stats.Times(half, always); {
	case !g.HasInterval():
		return ""
	case g.Verdict != stats.Slower:
		return "A branch that is taken at random, against one that is always taken: " + Describe(g) + "."
	}
	return fmt.Sprintf("A mispredicted branch costs about %s ns. A step with a predicted one takes %s ns.",
		human.Number(human.Round(2*(half.Median-predicted), 2)), human.Number(human.Round(predicted, 2)))
}

// FalseSharing says what two cores pay for counters in one cache line.
func (m Machine) FalseSharing() string {
	if m.Cores < 2 {
		return "False sharing needs two cores, and there is one."
	}
	distances := probe.Distances()
	var gains [2]stats.Gain
	for i, atomic := range []bool{true, false} {
		near, far := probe.Sharing{Apart: slices.Min(distances), Atomic: atomic}, probe.Sharing{Apart: slices.Max(distances), Atomic: atomic}
		if gains[i] = stats.Times(m.Time(near.Name()), m.Time(far.Name())); !gains[i].HasInterval() {
			return ""
		}
	}
	return fmt.Sprintf("False sharing, with two cores' counters in one line against %d bytes apart: %s with atomic adds, and %s with plain ones.",
		slices.Max(distances), Describe(gains[0]), Describe(gains[1]))
}

// Noise returns the median width of the probes' confidence intervals, as a share
// of each median, and whether any has an interval.
func (m Machine) Noise() (float64, bool) {
	var widths []float64
	for _, name := range m.Names() {
		for _, values := range m.Results.Benchmark(name).Values {
			if s := stats.Summarize(values); s.HasInterval && s.Median > 0 {
				widths = append(widths, (s.Hi-s.Lo)/s.Median)
			}
		}
	}
	return stats.Summarize(widths).Median, widths != nil
}

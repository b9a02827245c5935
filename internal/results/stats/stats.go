// Package stats summarizes and compares samples as benchstat does: medians,
// distribution-free intervals and the Mann-Whitney U test.
package stats

import (
	"slices"
	"strconv"

	"golang.org/x/perf/benchmath"
)

// Confidence is the level of every interval. A difference is significant at a
// p-value below one minus it.
const Confidence = 0.95

// fewestToCompare is the smallest sample in which the U test can find anything.
const fewestToCompare = 4

// FewestForInterval is the smallest sample that has an interval.
const FewestForInterval = 6

// A Sample is repeated measurements of one thing. The zero value has none.
type Sample struct {
	Values []float64 // in the order they were measured
	Median float64
	// Lo and Hi bound the median, if there are enough values. Otherwise both
	// are the median and HasInterval is false.
	Lo, Hi      float64
	HasInterval bool
}

// Summarize returns the sample of some finite values, which it does not change.
func Summarize(values []float64) Sample {
	if len(values) == 0 {
		return Sample{}
	}
	sorted := slices.Clone(values)
	slices.Sort(sorted)
	lower, upper := sorted[(len(sorted)-1)/2], sorted[len(sorted)/2]
	median := lower + (upper/2 - lower/2) // cannot overflow
	if len(sorted) < FewestForInterval {
		return Sample{values, median, median, median, false}
	}
	summary := benchmath.AssumeNothing.Summary(benchmath.NewSample(sorted, &benchmath.DefaultThresholds), Confidence)
	return Sample{values, median, summary.Lo, summary.Hi, true}
}

// Record returns the count, the median and its bounds as fields of a CSV file.
// What the sample lacks is empty.
func (s Sample) Record() []string {
	number := func(v float64) string { return strconv.FormatFloat(v, 'g', 12, 64) }
	record := []string{strconv.Itoa(len(s.Values)), "", "", ""}
	if len(s.Values) > 0 {
		record[1] = number(s.Median)
	}
	if s.HasInterval {
		record[2], record[3] = number(s.Lo), number(s.Hi)
	}
	return record
}

// A Verdict says how a time compares with another.
type Verdict int

// The verdicts.
const (
	TooFewSamples Verdict = iota
	NoDifference
	Faster
	Slower
)

// A Gain is a time compared with a base.
type Gain struct {
	Verdict Verdict
	Speedup float64 // the base's median over this one's
	P       float64
}

// Times compares s with base. If one has more values, only as many of its first
// ones are tested: those are from the rounds that both took part in.
func Times(s, base Sample) Gain {
	g := Gain{Speedup: base.Median / s.Median, P: 1}
	n := min(len(s.Values), len(base.Values))
	if n < fewestToCompare {
		return g
	}
	g.P = UTest(s.Values[:n], base.Values[:n])
	switch {
	case g.P >= 1-Confidence || s.Median == base.Median:
		g.Verdict = NoDifference
	case s.Median < base.Median:
		g.Verdict = Faster
	default:
		g.Verdict = Slower
	}
	return g
}

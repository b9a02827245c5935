// Package compare summarizes and compares samples as benchstat does: medians,
// distribution-free intervals and the Mann-Whitney U test.
package compare

import (
	"math"
	"slices"

	"golang.org/x/perf/benchmath"
)

// Confidence is the level of every interval. A difference is significant at a
// p-value below one minus it.
const Confidence = 0.95

// fewestToCompare is the smallest sample in which the U test can find anything.
const fewestToCompare = 4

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
	summary := benchmath.AssumeNothing.Summary(sorted(values), Confidence)
	if math.IsInf(summary.Lo, 0) || math.IsInf(summary.Hi, 0) {
		return Sample{values, summary.Center, summary.Center, summary.Center, false}
	}
	return Sample{values, summary.Center, summary.Lo, summary.Hi, true}
}

func sorted(values []float64) *benchmath.Sample {
	return benchmath.NewSample(slices.Clone(values), &benchmath.DefaultThresholds)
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
// ones are tested: those are from the rounds that both took part in, and with
// unequal counts and ties benchmath's p-value is wrong.
func Times(s, base Sample) Gain {
	g := Gain{Speedup: base.Median / s.Median, P: 1}
	n := min(len(s.Values), len(base.Values))
	if n < fewestToCompare {
		return g
	}
	g.P = benchmath.AssumeNothing.Compare(sorted(s.Values[:n]), sorted(base.Values[:n])).P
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

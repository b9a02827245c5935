// Package stats summarizes and compares samples, in two ways.
//
// Times that were taken in common rounds are compared round by round. A [Ratio] has
// their interval, a [Gain] adds the [Verdict] that follows from it, and [Leveled]
// gives the times to show beside them.
//
// Saved results in any unit are treated as benchstat does: a [Sample] has a median
// and a distribution-free interval, and a [Comparison] sets old against new with the
// Mann-Whitney U test. The gate, which judges many comparisons together, corrects
// their p-values first.
package stats

import (
	"slices"
	"strconv"

	"golang.org/x/perf/benchmath"
)

// Confidence is the level of every interval.
const Confidence = 0.95

// Alpha is the p-value below which a lone difference is significant.
const Alpha = 1 - Confidence

// FewestForInterval is the smallest sample to which [Summarize] gives an interval.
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

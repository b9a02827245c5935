package stats

import (
	"math"
	"slices"

	"example.com/dodbench/internal/results"
)

// A Comparison is old against new for one benchmark and unit. Either side may have no values.
type Comparison struct {
	Old, New Sample
	Better   results.Direction
	Exact    bool // the same input gives the same value, so a difference needs no test
	// Rounds is the new side over the old one, if both were measured in the same rounds.
	// It then takes the place of the medians and of the U test.
	Rounds *Ratio
}

// InRounds returns the comparison of two sides whose k-th values were measured together.
// It stays as it is if they cannot be paired.
func (c Comparison) InRounds() Comparison {
	older, newer := c.Old.Values, c.New.Values
	if len(older) == len(newer) && len(older) >= FewestRounds && slices.Min(older) > 0 && slices.Min(newer) > 0 {
		c.Rounds = new(PairedRatio(newer, older))
	}
	return c
}

// Compare returns one unit of a match, which [results.Pair] finds in two sets.
func Compare(m results.Match, unit string, meaning results.Unit) Comparison {
	side := func(e *results.Entry) Sample {
		if e == nil {
			return Sample{}
		}
		return Summarize(e.Values(unit))
	}
	return Comparison{Old: side(m.Old), New: side(m.New), Better: meaning.Better, Exact: meaning.Exact}
}

// Paired reports whether both sides have values.
func (c Comparison) Paired() bool { return len(c.Old.Values) > 0 && len(c.New.Values) > 0 }

// Ratio returns the new median over the old one. It is 1 if they are equal, also at zero.
func (c Comparison) Ratio() float64 {
	switch {
	case c.Rounds != nil:
		return c.Rounds.Value
	case c.New.Median == c.Old.Median:
		return 1
	}
	return c.New.Median / c.Old.Median
}

// Change returns the medians' difference as a share of the old one's size. It is
// infinite for a change from zero, and 0 if a side is absent.
func (c Comparison) Change() float64 {
	switch {
	case c.Rounds != nil:
		return c.Rounds.Value - 1
	case !c.Paired() || c.New.Median == c.Old.Median:
		return 0
	}
	return (c.New.Median - c.Old.Median) / math.Abs(c.Old.Median)
}

// Trend returns what the medians alone say, as if there were no noise.
func (c Comparison) Trend() Verdict {
	fell := c.Change() < 0
	switch {
	case c.Change() == 0:
		return Equal
	case c.Better == results.Unknown:
		return Changed
	case fell == (c.Better == results.Lower):
		return Better
	}
	return Worse
}

// Test returns the p-value of the two sides.
func (c Comparison) Test() float64 {
	if c.Rounds != nil {
		return c.Rounds.P()
	}
	return UTest(c.Old.Values, c.New.Values)
}

// SmallestP returns the least p-value that sides of these sizes can have.
func (c Comparison) SmallestP() float64 {
	if c.Rounds != nil {
		return 0
	}
	return SmallestP(len(c.Old.Values), len(c.New.Values))
}

// TooFewSamples reports whether the U test is unresolved at these sizes, whatever the values.
func (c Comparison) TooFewSamples() bool { return !c.Exact && c.SmallestP() >= Alpha }

// Judge returns the verdict of a paired comparison on its own, with no correction
// for others that are made with it. The p-value is 0 for exact values. Only those
// can be Equal: a test that finds no change does not show that there is none.
func (c Comparison) Judge() (v Verdict, p float64) {
	if c.Exact {
		return c.Trend(), 0
	}
	if p = c.Test(); p >= Alpha || c.Trend() == Equal {
		return Unresolved, p
	}
	return c.Trend(), p
}

package stats

import (
	"math"

	"example.com/dodbench/internal/results"
)

// A Comparison is old against new for one benchmark and unit. Either side may have no values.
type Comparison struct {
	Old, New Sample
	Better   results.Direction
	Exact    bool // the same input gives the same value, so a difference needs no test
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
	if c.New.Median == c.Old.Median {
		return 1
	}
	return c.New.Median / c.Old.Median
}

// Change returns the medians' difference as a share of the old one's size. It is
// infinite for a change from zero, and 0 if a side is absent.
func (c Comparison) Change() float64 {
	if !c.Paired() || c.New.Median == c.Old.Median {
		return 0
	}
	return (c.New.Median - c.Old.Median) / math.Abs(c.Old.Median)
}

// Trend returns what the medians alone say, as if there were no noise.
func (c Comparison) Trend() Verdict {
	fell := c.New.Median < c.Old.Median
	switch {
	case c.New.Median == c.Old.Median:
		return NoDifference
	case c.Better == results.Unknown:
		return Changed
	case fell == (c.Better == results.Lower):
		return Better
	}
	return Worse
}

// UTest returns the p-value of the two sides.
func (c Comparison) UTest() float64 { return UTest(c.Old.Values, c.New.Values) }

// SmallestP returns the least p-value that sides of these sizes can have.
func (c Comparison) SmallestP() float64 { return SmallestP(len(c.Old.Values), len(c.New.Values)) }

// Judge returns the verdict of a paired comparison on its own, with no correction
// for others that are made with it. The p-value is 0 for exact values.
func (c Comparison) Judge() (v Verdict, p float64) {
	if c.Exact {
		return c.Trend(), 0
	}
	switch p = c.UTest(); {
	case c.SmallestP() >= Alpha:
		return TooFewSamples, p
	case p >= Alpha:
		return NoDifference, p
	}
	return c.Trend(), p
}

// A Gain is the outcome of comparing a time with a base.
type Gain struct {
	Verdict Verdict
	Speedup float64 // the base's median over this one's
	P       float64
}

// Times compares s with base. If one has more values, only as many of its first
// ones are tested: those are from the rounds that both took part in.
func Times(s, base Sample) Gain {
	rounds := min(len(s.Values), len(base.Values))
	s.Values, base.Values = s.Values[:rounds], base.Values[:rounds]
	verdict, p := Comparison{Old: base, New: s, Better: results.Lower}.Judge()
	if verdict == TooFewSamples {
		p = 1
	}
	return Gain{verdict, base.Median / s.Median, p}
}

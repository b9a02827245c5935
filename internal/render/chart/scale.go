package chart

import (
	"math"
	"slices"
)

// An Estimate is a value between two bounds, which may equal it.
type Estimate struct{ Value, Lo, Hi float64 }

func exactly(v float64) Estimate { return Estimate{v, v, v} }

// largest bounds the values on a scale, which leaves room for arithmetic.
const largest = 1e300

// A scale places any finite values, zero and negative ones included, between 0 and 1.
type scale struct {
	lo, hi float64 // logarithms, on a log scale
	log    bool
	floor  float64 // on a log scale, the share of the axis that is set apart for zero
	ticks  []float64
}

// newScale is linear unless the values span more than logAbove to 1. A linear
// scale starts at zero, or with zoom a little below the values.
func newScale(estimates []Estimate, logAbove float64, zoom bool) scale {
	least, most, leastPositive := math.Inf(1), math.Inf(-1), math.Inf(1)
	for _, e := range estimates {
		v := min(max(e.Value, -largest), largest)
		if least, most = min(least, v), max(most, v); v > 0 {
			leastPositive = min(leastPositive, v)
		}
	}
	lo, hi := withIntervals(least, most, estimates)
	switch {
	case len(estimates) == 0 || max(math.Abs(lo), math.Abs(hi)) < 1/largest:
		return linearScale(0, 1)
	case least >= 0 && most/leastPositive > logAbove:
		return logScale(max(lo, leastPositive/2, 1/largest), hi, least == 0)
	case zoom && least > 0:
		pad := max((hi-lo)/10, hi/20) // so that noise does not look large
		return linearScale(max(0, lo-pad), hi+pad)
	}
	return linearScale(min(0, lo*1.04), max(0, hi*1.04))
}

// positiveScale is a log scale for the positive ones among some estimates. It bounds intervals as newScale does.
func positiveScale(estimates []Estimate) scale {
	estimates = slices.DeleteFunc(slices.Clone(estimates), func(e Estimate) bool { return e.Value <= 0 })
	if len(estimates) == 0 {
		estimates = []Estimate{exactly(1)}
	}
	least, most := math.Inf(1), 0.0
	for _, e := range estimates {
		v := min(max(e.Value, 1/largest), largest)
		least, most = min(least, v), max(most, v)
	}
	lo, hi := withIntervals(least, most, estimates)
	// A range of at least 2.4 to 1 holds several ticks, and keeps noise from looking large.
	pad := max(1, math.Sqrt(2.4*lo/hi))
	return logScale(lo/pad, hi*pad, false)
}

// withIntervals widens a range for the bounds of estimates, as far as twice its extremes.
// One stalled sample would flatten the chart, so an interval that goes further runs off it.
func withIntervals(least, most float64, estimates []Estimate) (lo, hi float64) {
	lo, hi = least, most
	for _, e := range estimates {
		lo, hi = min(lo, max(e.Lo, least-math.Abs(least)/2)), max(hi, min(e.Hi, most+math.Abs(most)))
	}
	return lo, hi
}

func linearScale(lo, hi float64) scale {
	s := scale{lo: lo, hi: hi}
	const mostSteps = 6
	step := math.Pow(10, math.Floor(math.Log10((hi-lo)/mostSteps)))
	for _, factor := range []float64{1, 2, 5, 10} {
		if (hi-lo)/(step*factor) <= mostSteps || factor == 10 {
			step *= factor
			break
		}
	}
	for i := math.Ceil(lo / step); i*step <= hi && len(s.ticks) <= mostSteps+1; i++ {
		s.ticks = append(s.ticks, i*step+0) // adding zero drops its sign
	}
	return s
}

func logScale(lo, hi float64, hasZero bool) scale {
	lo, hi = math.Log10(lo), math.Log10(max(hi, 2*lo)) // on an axis of no length the ticks would never advance
	s := scale{lo: lo - (hi-lo)/25, hi: hi + (hi-lo)/25, log: true}
	if hasZero {
		s.floor, s.ticks = 0.1, []float64{0}
	}
	const mostDecades = 9
	for exponent := math.Floor(s.lo); exponent <= s.hi; exponent += math.Ceil((hi - lo) / mostDecades) {
		for _, step := range tickSteps(math.Pow(10, hi-lo)) {
			if at := exponent + math.Log10(step); at >= s.lo && at <= min(s.hi, 308) {
				s.ticks = append(s.ticks, step*math.Pow(10, exponent))
			}
		}
	}
	s.ticks = slices.Compact(s.ticks)
	return s
}

// at returns a value's place. Values beyond the ends are at the ends.
func (s scale) at(v float64) float64 {
	if s.log {
		if v <= 0 {
			return 0
		}
		v = math.Log10(v)
	}
	return s.floor + (1-s.floor)*min(max((v-s.lo)/(s.hi-s.lo), 0), 1)
}

// label adds to an axis's label what the reader must know about the scale.
func (s scale) label(text string) string {
	if s.log {
		return text + ", log scale"
	}
	return text
}

// tickSteps returns the ticks of one decade, for an axis whose ends have the given ratio.
func tickSteps(ratio float64) []float64 {
	switch {
	case ratio > 1000:
		return []float64{1}
	case ratio > 100:
		return []float64{1, 3}
	case ratio > 8:
		return []float64{1, 2, 5}
	}
	return []float64{1, 1.5, 2, 3, 5, 7}
}

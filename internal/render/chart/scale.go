package chart

import (
	"math"
	"slices"
)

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
	const largest = 1e300 // leaves room for arithmetic
	least, most, leastPositive := math.Inf(1), math.Inf(-1), math.Inf(1)
	for _, e := range estimates {
		v := min(max(e.Value, -largest), largest)
		if least, most = min(least, v), max(most, v); v > 0 {
			leastPositive = min(leastPositive, v)
		}
	}
	// An interval that goes beyond twice the extremes runs off the chart, and does not flatten it.
	lo, hi := least, most
	for _, e := range estimates {
		lo, hi = min(lo, max(e.Lo, least-math.Abs(least)/2)), max(hi, min(e.Hi, most+math.Abs(most)))
	}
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

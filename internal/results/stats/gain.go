package stats

import (
	"math"

	moremath "github.com/aclements/go-moremath/stats"
)

// A Gain is the outcome of comparing a time with a base. The zero value is
// unresolved, and has no interval.
type Gain struct {
	Ratio           // the time over the base's
	Speedup float64 // the inverse of the ratio
	Verdict Verdict // Equal, Faster, Slower or Unresolved
}

func gainOf(r Ratio) Gain { return Gain{r, 1 / r.Value, r.Verdict()} }

// Times compares positive times with those of a base, on the rounds that both took
// part in. The values at one index must be from one round.
func Times(s, base Sample) Gain { return gainOf(PairedRatio(s.Values, base.Values)) }

// UnpairedTimes compares positive times that were not taken in common rounds. The
// ratio is of their geometric means, and its interval is Welch's, on the logarithms.
// It cannot cover what the machine did between the one side and the other.
func UnpairedTimes(s, base Sample) Gain {
	a, b := logarithms(s.Values), logarithms(base.Values)
	r := Ratio{Value: math.Exp(moremath.Mean(a) - moremath.Mean(b)), High: math.Inf(1), Rounds: min(len(a), len(b))}
	if r.Rounds < FewestRounds {
		return gainOf(r)
	}
	m, n := float64(len(a)), float64(len(b))
	va, vb := moremath.Variance(a)/m, moremath.Variance(b)/n
	r.standardError, r.freedom = math.Sqrt(va+vb), r.Rounds-1
	if r.standardError > 0 {
		// Rounding the degrees of freedom down errs toward a wider interval.
		r.freedom = max(r.freedom, int((va+vb)*(va+vb)/(va*va/(m-1)+vb*vb/(n-1))))
	}
	r.Low, r.High = r.interval(Confidence)
	return gainOf(r)
}

func logarithms(values []float64) []float64 {
	logs := make([]float64, len(values))
	for i, v := range values {
		logs[i] = math.Log(v)
	}
	return logs
}

// HasInterval reports whether there were enough rounds to bound the ratio.
func (r Ratio) HasInterval() bool { return r.Low > 0 }

// Verdict is Equal if the whole interval lies within [Margin] of 1, or else Faster
// or Slower if it excludes 1, or else Unresolved.
func (r Ratio) Verdict() Verdict {
	switch {
	case !r.HasInterval():
		return Unresolved
	case r.Within(Margin):
		return Equal
	case r.High < 1:
		return Faster
	case r.Low > 1:
		return Slower
	}
	return Unresolved
}

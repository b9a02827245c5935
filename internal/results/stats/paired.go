package stats

import (
	"math"
	"sync"

	moremath "github.com/aclements/go-moremath/stats"
)

// Margin is how far from 1 the ratio of two times may be for them to count as equal.
const Margin = 0.05

// FewestRounds is the smallest number of rounds that gives a Ratio an interval.
const FewestRounds = 3

// The timer looks at a ratio after every round, and stops once it is [Ratio.Settled].
// Stopping where the data look best would make a plain 95% interval too narrow. So
// each look has a higher level, at which the interval still holds the truth 95 times
// in 100 wherever the timer stops. TestStoppingKeepsIntervalsValid measures that.
const (
	lookLevel = 0.975
	// decisiveLevel keeps many looks at two equal times from ending on a chance difference.
	decisiveLevel = 0.999
)

// A Ratio is one time over another, from rounds in which the two were measured together.
type Ratio struct {
	Value     float64 // the geometric mean of the rounds' ratios
	Low, High float64 // its 95% interval; 0 and +Inf with fewer than FewestRounds
	Rounds    int

	standardError float64 // of the logarithm of Value
	freedom       int     // the degrees of freedom of standardError
}

// PairedRatio compares positive times with those of a base. The values at one index
// are from one round, so whatever the machine did to both cancels. If one side has
// more values, the rest are from rounds that the other left before.
func PairedRatio(times, base []float64) Ratio {
	logs := make([]float64, min(len(times), len(base)))
	for i := range logs {
		logs[i] = math.Log(times[i]) - math.Log(base[i])
	}
	r := Ratio{Value: math.Exp(moremath.Mean(logs)), High: math.Inf(1), Rounds: len(logs)}
	if r.Rounds >= FewestRounds {
		r.standardError, r.freedom = moremath.StdDev(logs)/math.Sqrt(float64(r.Rounds)), r.Rounds-1
		r.Low, r.High = r.interval(lookLevel)
	}
	return r
}

// interval is Student's, on the logarithms.
func (r Ratio) interval(level float64) (low, high float64) {
	factor := math.Exp(criticalT(r.freedom, level) * r.standardError)
	return r.Value / factor, r.Value * factor
}

// Within reports whether the whole interval lies within a margin of 1.
func (r Ratio) Within(margin float64) bool { return r.Low >= 1-margin && r.High <= 1+margin }

// decisive reports whether the ratio differs from 1 by so much that looking after
// every round cannot explain it.
func (r Ratio) decisive() bool {
	if r.Rounds < FewestRounds {
		return false
	}
	low, high := r.interval(decisiveLevel)
	return low > 1 || high < 1
}

// Settled reports whether more rounds would be of no use to a verdict. An interval
// that merely excludes 1 is not enough: equal times give one now and then.
func (r Ratio) Settled() bool {
	beyondMargin := r.Low > 1+Margin || r.High < 1-Margin
	return r.Within(Margin) || beyondMargin || r.decisive()
}

// Hopeless reports whether the rounds vary so much that even with the most of them, the
// interval would be too wide for equal, and more than twice the difference so far.
func (r Ratio) Hopeless(mostRounds int) bool {
	const roundsToTell = 8
	if r.Rounds < roundsToTell {
		return false
	}
	reach := criticalT(mostRounds-1, lookLevel) * r.standardError * math.Sqrt(float64(r.Rounds)/float64(mostRounds))
	return reach > Margin && reach > 2*math.Abs(math.Log(r.Value))
}

// P returns the two-sided p-value of the t-test against a ratio of 1.
func (r Ratio) P() float64 {
	if r.Rounds < FewestRounds || r.Value == 1 {
		return 1
	}
	if r.standardError == 0 {
		return 0
	}
	return 2 * moremath.TDist{V: float64(r.freedom)}.CDF(-math.Abs(math.Log(r.Value))/r.standardError)
}

// criticalValues remembers criticalT, which takes a numerical search.
var criticalValues sync.Map

func criticalT(freedom int, level float64) float64 {
	key := [2]float64{float64(freedom), level}
	if t, ok := criticalValues.Load(key); ok {
		return t.(float64)
	}
	t := moremath.InvCDF(moremath.TDist{V: float64(freedom)})((1 + level) / 2)
	criticalValues.Store(key, t)
	return t
}

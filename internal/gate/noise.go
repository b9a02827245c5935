package gate

import (
	"fmt"
	"math"
	"slices"

	"example.com/dodbench/internal/results/stats"
)

// That a test finds no regression does not show that there is none. A row passes only if its
// samples speak against a change well past its limit. Asking the same of the limit itself
// would leave a change just under it without a verdict, however long it was measured.

// Tolerance returns the worst change that may be hidden in the noise of a pass: twice the threshold.
func (l Limit) Tolerance() float64 {
	const leastRoom = 0.01 // a threshold of 0 could otherwise never be met
	return l.Threshold + max(l.Threshold, leastRoom)
}

// Bounds returns the ends of the interval of a row's [Row.Worsening]. It must have Rounds.
func (r *Row) Bounds() (best, worst float64) {
	a, b := r.towardWorse()*(r.Rounds.Low-1), r.towardWorse()*(r.Rounds.High-1)
	return min(a, b), max(a, b)
}

// plainChange is what saved samples must rule out. They are few, and no more can be taken.
const plainChange = 0.25

func (r *Row) rulesOutRegression() bool {
	if r.Rounds != nil {
		_, worst := r.Bounds()
		return worst <= r.Tolerance() && !r.Suspect
	}
	if slices.Equal(r.Old.Values, r.New.Values) {
		return true // it is one measurement, given twice
	}
	if r.Worsening() > r.Tolerance() && r.direction(r.Limit) == Regressed {
		return false
	}
	// The new samples must be better than the old ones would be after a plain change.
	step := r.towardWorse() * max(max(plainChange, r.Tolerance())*math.Abs(r.Old.Median), r.Floor)
	worsened := make([]float64, len(r.Old.Values))
	for i, v := range r.Old.Values {
		worsened[i] = v + step
	}
	const oneSided = 4 * alpha // 10% for one tail, which 4 samples a side can reach despite a stray
	return step == 0 || stats.UTest(worsened, r.New.Values) < oneSided
}

// addTooNoisy withholds a pass from rows that could hide a regression.
func (j *judge) addTooNoisy(rows []*Row) {
	for _, row := range rows {
		row.Verdict = NotJudged
		row.addNote("too noisy to tell")
		p := Problem{Cause: TooFewSamples, At: row.At, Advice: moreSamples(row, 2*row.samples())}
		p.Message = fmt.Sprintf("%s of %s is too noisy to tell with %d old and %d new samples",
			row.Unit, row.FullName, len(row.Old.Values), len(row.New.Values))
		if row.Rounds != nil {
			best, worst := row.Bounds()
			p.Message += fmt.Sprintf(": it is worse by %+.1f%% to %+.1f%%", 100*best, 100*worst)
		} else if row.direction(row.Limit) == Regressed {
			p.Message += "; by the medians it looks worse"
		}
		if j.Interleaved {
			p.Cause = TooNoisy
			p.Advice = "Measure on a quieter machine or with a longer --benchtime, or give it a higher threshold in the settings."
		}
		j.report.Problems = append(j.report.Problems, p)
	}
}

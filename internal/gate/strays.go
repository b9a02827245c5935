package gate

import (
	"fmt"
	"math"
	"slices"
)

// plainChange is the least change of the medians that stray samples are not allowed to hide.
const plainChange = 0.25

// apartButForStrays reports whether a row changed much, and its sides lie further
// apart than they are wide once each has lost the fifth of its samples that is
// nearest to the other. The U test sees only ranks, so in a small sample one cold
// start outweighs any size of change.
func apartButForStrays(row *Row) bool {
	low, high := slices.Sorted(slices.Values(row.Old.Values)), slices.Sorted(slices.Values(row.New.Values))
	if row.New.Median < row.Old.Median {
		low, high = high, low
	}
	strays := func(values []float64) int { return min(max(1, len(values)/5), len(values)-1) }
	low, high = low[:len(low)-strays(low)], high[strays(high):]
	// Slow strays on the far side say nothing against the change, so the upper side's width ends at its median.
	width := max(rangeOf(low).width(), max(row.Old.Median, row.New.Median)-high[0])
	return math.Abs(row.Change()) > plainChange && high[0]-low[len(low)-1] > 2*width
}

// addHiddenByStrays withholds a pass from rows that are not significant only because of stray samples.
func (j *judge) addHiddenByStrays(rows []*Row) {
	for _, row := range rows {
		row.Verdict = NotJudged
		row.addNote("too few samples to outweigh the strays")
		before, after := len(row.Old.Values), len(row.New.Values)
		j.report.Problems = append(j.report.Problems, Problem{
			TooFewSamples, row.At,
			fmt.Sprintf("%s of %s is far worse in most samples, but there are too few to outweigh the stray ones "+
				"(%d old, %d new)", row.Unit, row.FullName, before, after),
			moreSamples(row, 2*min(before, after)),
		})
	}
}

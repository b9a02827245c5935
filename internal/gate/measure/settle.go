package measure

import (
	"context"
	"slices"

	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/results"
)

// A count that seems to have grown is taken in a few variants, and in many if
// those leave a doubt. By chance, all of 7 exceed all of 7 others once in 3,432 times.
const (
	fewVariants  = 3
	manyVariants = 7
	// clearGap is how many times their own spread the sides must be apart to leave none.
	clearGap = 4
)

// settle counts the suspects again, and marks those that an unrelated edit could have moved as much.
func (m *comparison) settle(ctx context.Context, benchmarks []*benchmark) error {
	for _, variants := range []int{fewVariants, manyVariants, 0} {
		report, err := m.judgeCounts(benchmarks)
		if err != nil {
			return err
		}
		var doubtful []*tally
		for i := range report.Rows {
			row := &report.Rows[i]
			t := find(benchmarks, row).tally(row.Instrument)
			if t == nil || !seemsChanged(row) {
				continue
			}
			switch gap, spread := separation(row); {
			case gap <= 0:
				m.options.Unsteady[row.Measurement] = whyUnsteady(row)
			case (len(row.Old.Values) == 1 || gap < clearGap*spread) && !slices.Contains(doubtful, t):
				doubtful = append(doubtful, t)
			}
		}
		if variants == 0 {
			break
		}
		if err := m.each(ctx, "counting the suspects again", doubtful, func(t *tally) { t.extend(ctx, variants) }); err != nil {
			return err
		}
	}
	return nil
}

// seemsChanged includes a fall in misses, which placement causes as often as a rise.
func seemsChanged(row *gate.Row) bool {
	again := len(row.Old.Values) > 1
	switch row.Verdict {
	case gate.Regressed:
		return true
	case gate.Improved:
		return again || isMisses(row.Unit)
	}
	return row.Verdict == gate.NotJudged && again && row.Paired()
}

// separation returns the distance between the sides' ranges, which is not
// positive if they overlap, and the width of the wider one.
func separation(row *gate.Row) (gap, spread float64) {
	oldLo, oldHi := slices.Min(row.Old.Values), slices.Max(row.Old.Values)
	newLo, newHi := slices.Min(row.New.Values), slices.Max(row.New.Values)
	return max(newLo-oldHi, oldLo-newHi), max(oldHi-oldLo, newHi-newLo)
}

func whyUnsteady(row *gate.Row) string {
	switch {
	case isMisses(row.Unit):
		return movedByPlacement
	case row.Instrument == results.Simulated:
		return "hash seeds alone can move it as much"
	}
	return "it varies as much from run to run"
}

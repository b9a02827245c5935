package gate

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/results/stats"
)

// alpha bounds the chance that a family of two-sided tests finds any difference
// where there is none. Half of those would be regressions, and there are two
// families, so it also bounds the chance of a false alarm.
const alpha = 0.05

// confirmingAlpha is stricter, since a few suspects can be given many samples.
const confirmingAlpha = 0.01

// A test is a row that waits for the U test.
type test struct {
	row int
	key results.Key // on the new side
}

// SamplesNeeded returns the fewest samples a side with which that many timings can get a verdict.
func SamplesNeeded(tests int) int { return stats.SamplesFor(alpha / float64(max(tests, 1))) }

// runTests judges the waiting rows in two families: the benchmarks' times, and
// all else. So a custom metric does not cost the times their power.
func (j *judge) runTests() {
	fresh := j.freshSamples()
	var families [2]struct{ first, confirmed []*Row }
	for _, t := range j.tests {
		row, f := &j.report.Rows[t.row], &families[1]
		if row.Unit == unitTime || slices.Contains(row.copies, unitTime) {
			f = &families[0]
		}
		if pair := fresh[t.key]; row.Kind == Timing && pair[0] != nil && len(pair[0].Values(row.Unit)) > 0 && len(pair[1].Values(row.Unit)) > 0 {
			row.Old, row.New = stats.Summarize(pair[0].Values(row.Unit)), stats.Summarize(pair[1].Values(row.Unit))
			row.addNote("measured again")
			f.confirmed = append(f.confirmed, row)
		} else {
			f.first = append(f.first, row)
		}
	}
	for _, f := range families {
		j.judgeFamily(f.first, alpha, j.Confirmation != nil)
		j.judgeFamily(f.confirmed, confirmingAlpha, false)
	}
	if !j.Interleaved && slices.ContainsFunc(j.report.Rows, func(r Row) bool { return r.Kind == Timing && r.Verdict == Regressed }) {
		j.note("Saved runs are taken one after the other and not interleaved, so a change in the machine's load can pass for a " +
			"timing regression. report gate --base REF interleaves them.")
	}
}

// freshSamples returns the old and the new entries of the confirmation, by the new one's key.
func (j *judge) freshSamples() map[results.Key][2]*results.Entry {
	fresh := map[results.Key][2]*results.Entry{}
	if j.Confirmation != nil {
		for _, pair := range results.Pair(j.Confirmation.Old, j.Confirmation.New) {
			if pair.Old != nil && pair.New != nil {
				fresh[pair.New.Key] = [2]*results.Entry{pair.Old, pair.New}
			}
		}
	}
	return fresh
}

// judgeFamily gives verdicts under Holm's correction. In screening, a timing
// that got worse is only a suspect, and so needs no more samples than a lone test.
func (j *judge) judgeFamily(rows []*Row, alpha float64, screening bool) {
	level, together := reachableLevel(rows, alpha), len(rows)
	if screening {
		level, together = alpha, 1
	}
	var tested, short, hidden []*Row
	for _, row := range rows {
		row.P = stats.UTest(row.Old.Values, row.New.Values)
		if smallestP(row) < level {
			tested = append(tested, row)
		} else if row.Kind == Timing || row.direction(row.Limit) == Regressed {
			short = append(short, row)
		}
	}
	holm(tested)
	for _, row := range rows {
		row.Verdict = row.direction(row.Limit)
		worse, moved := row.Verdict == Regressed, row.Verdict != Unchanged
		if row.CorrectedP == 0 || row.CorrectedP >= alpha || worse && screening && row.Kind == Timing {
			row.Verdict, row.Suspect = Unchanged, worse && row.P < alpha && row.Kind == Timing
		}
		switch {
		case row.CorrectedP < alpha:
		case worse && j.Confirmation == nil && apartButForStrays(row):
			row.Suspect, hidden = false, append(hidden, row)
		case row.Suspect && !screening:
			row.addNote(fmt.Sprintf("could be chance among %d; measure it again", len(tested)))
		case moved && !row.Suspect:
			row.addNote("not significant")
		}
	}
	j.addHiddenByStrays(hidden)
	j.addShortOfSamples(short, together, stats.SamplesFor(alpha/float64(max(together, 1))))
}

func smallestP(row *Row) float64 { return stats.SmallestP(len(row.Old.Values), len(row.New.Values)) }

// reachableLevel returns the p-value that a row must be able to reach to take
// part. It is alpha over the least k for which at most k rows can (Tarone's
// method), so rows with too few samples do not hold back the others.
func reachableLevel(rows []*Row, alpha float64) float64 {
	best := make([]float64, len(rows))
	for i, row := range rows {
		best[i] = smallestP(row)
	}
	slices.Sort(best)
	k := 1
	for sort.SearchFloat64s(best, alpha/float64(k)) > k {
		k++
	}
	return alpha / float64(k)
}

// holm sets the rows' corrected p-values, none of them to 0.
func holm(rows []*Row) {
	slices.SortStableFunc(rows, func(a, b *Row) int { return cmp.Compare(a.P, b.P) })
	corrected := 1e-300
	for i, row := range rows {
		corrected = min(1, max(corrected, row.P*float64(len(rows)-i)))
		row.CorrectedP = corrected
	}
}

// addShortOfSamples marks the rows of a family that cannot reach a verdict.
func (j *judge) addShortOfSamples(short []*Row, family, need int) {
	if len(short) == 0 {
		return
	}
	first, worse := short[0], false
	for _, row := range slices.Backward(short) {
		row.Verdict = NotJudged
		row.addNote("too few samples")
		if row.direction(row.Limit) == Regressed {
			first, worse = row, true
		}
	}
	message := fmt.Sprintf("too few samples for a verdict on %s of %s (%d old, %d new)", first.Unit, first.FullName, len(first.Old.Values), len(first.New.Values))
	if len(short) > 1 {
		message += " and " + human.Exact(float64(len(short)-1)) + " more"
	}
	if need > SamplesNeeded(1) {
		message += fmt.Sprintf("; %s compared together need at least %d a side", human.Exact(float64(family)), need)
	} else {
		message += fmt.Sprintf("; it takes at least %d a side", need)
	}
	if worse {
		message += "; by the medians, that one looks worse"
	}
	// With the least, a single stray sample hides a regression.
	j.problem(Problem{TooFewSamples, first.At, message, moreSamples(first, need+2)})
}

// moreSamples advises at least that many samples of a row.
func moreSamples(row *Row, least int) string {
	const usual = 10
	advice := fmt.Sprintf("Measure both sides with go test -count=%d (for a run, --samples %[1]d)", max(least, usual))
	if row.Kind == Timing {
		advice += ", or pass --counts-only"
	}
	return advice + "."
}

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

// A test is a row that waits for its test.
type test struct {
	row int
	key results.Key // on the new side
}

// SamplesNeeded returns the fewest samples a side with which that many timings can get a verdict.
func SamplesNeeded(tests int) int { return stats.SamplesFor(alpha / float64(max(tests, 1))) }

// A family is rows whose p-values are corrected together.
type family struct {
	first     []*Row // with the sides' own samples
	confirmed []*Row // with fresh ones
}

// runTests judges the waiting rows in two families: the benchmarks' times, and
// all else. So a custom metric does not cost the times their power.
func (j *judge) runTests() {
	fresh := j.freshSamples()
	var times, others family
	for _, t := range j.tests {
		row, f := &j.report.Rows[t.row], &others
		if row.Unit == unitTime || slices.Contains(row.copies, unitTime) {
			f = &times
		}
		again := stats.Compare(fresh[t.key], row.Unit, results.Unit{Better: row.Better})
		if row.Kind == Timing && again.Paired() {
			// The samples that raised the suspicion were picked for looking bad, so they are no evidence.
			row.Comparison = again
			row.addNote("measured again")
			f.confirmed = append(f.confirmed, row)
		} else {
			f.first = append(f.first, row)
		}
		if row.Kind == Timing && j.Interleaved {
			row.Comparison = row.InRounds()
		}
	}
	for _, f := range []family{times, others} {
		j.judgeFamily(f.first, alpha, j.Confirmation != nil)
		j.judgeFamily(f.confirmed, confirmingAlpha, false)
	}
	timingRegressed := func(r Row) bool { return r.Kind == Timing && r.Verdict == Regressed }
	if !j.Interleaved && slices.ContainsFunc(j.report.Rows, timingRegressed) {
		j.note("Saved runs are taken one after the other and not interleaved, so a change in the machine's load " +
			"can pass for a timing regression. report gate --base REF interleaves them.")
	}
}

// freshSamples returns the matches of the confirmation, by the new entry's key.
func (j *judge) freshSamples() map[results.Key]results.Match {
	fresh := map[results.Key]results.Match{}
	if j.Confirmation != nil {
		for _, m := range results.Pair(j.Confirmation.Old, j.Confirmation.New) {
			if m.New != nil {
				fresh[m.New.Key] = m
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
	var tested, short, noisy []*Row
	for _, row := range rows {
		row.P = row.Test()
		switch {
		case row.SmallestP() < level:
			tested = append(tested, row)
		case row.Kind == Timing || row.direction(row.Limit) == Regressed:
			short = append(short, row)
		} // a count whose median is no worse passes without a test
	}
	holm(tested)
	for _, row := range rows {
		byMedians := row.direction(row.Limit)
		worse := byMedians == Regressed
		wasTested := row.CorrectedP > 0
		significant := wasTested && row.CorrectedP < alpha
		// A burst of load can make any screening significant, so only fresh samples may fail a timing.
		needsConfirming := worse && screening && row.Kind == Timing
		if significant && byMedians != Unchanged && !needsConfirming {
			row.Verdict = byMedians
			continue
		}
		row.Verdict = Unchanged
		row.Suspect = worse && row.Kind == Timing && row.P < alpha
		switch {
		case !wasTested:
		case !row.rulesOutRegression():
			row.Suspect, noisy = false, append(noisy, row)
		case row.Suspect:
			row.addNote(fmt.Sprintf("could be chance among %d; measure it again", len(tested)))
		case byMedians != Unchanged:
			row.addNote("not significant")
		}
	}
	j.addTooNoisy(noisy)
	j.addShortOfSamples(short, together, stats.SamplesFor(alpha/float64(max(together, 1))))
}

// reachableLevel returns the p-value that a row must be able to reach to take
// part. It is alpha over the least k for which at most k rows can (Tarone's
// method), so rows with too few samples do not hold back the others.
func reachableLevel(rows []*Row, alpha float64) float64 {
	best := make([]float64, len(rows))
	for i, row := range rows {
		best[i] = row.SmallestP()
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
func (j *judge) addShortOfSamples(short []*Row, together, need int) {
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
	message := fmt.Sprintf("too few samples for a verdict on %s of %s (%d old, %d new)",
		first.Unit, first.FullName, len(first.Old.Values), len(first.New.Values))
	if len(short) > 1 {
		message += " and " + human.Exact(float64(len(short)-1)) + " more"
	}
	if need > SamplesNeeded(1) {
		message += fmt.Sprintf("; %s compared together need at least %d a side", human.Exact(float64(together)), need)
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

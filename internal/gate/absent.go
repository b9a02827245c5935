package gate

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/results"
)

// failures holds the benchmarks that failed, by their names as printed.
type failures map[results.Key]bool

// covers reports whether a benchmark, or one that it is part of, failed.
func (f failures) covers(m Measurement, fullName string, withParents bool) bool {
	has := func(name string) bool {
		key := results.Key{Instrument: m.Instrument, FullName: name} // a failure need not name its package
		inPackage := key
		inPackage.Pkg = m.Pkg
		return f[key] || f[inPackage]
	}
	for i, letter := range m.Name {
		if withParents && letter == '/' && has(m.Name[:i]) {
			return true
		}
	}
	return has(fullName) || has(m.Name)
}

const letItFinish = "Let the run finish, and compare again."

var procsSuffix = regexp.MustCompile(`-\d+$`)

func (j *judge) addFailures() {
	all := slices.Concat(j.old.Failures, j.new.Failures)
	if j.Confirmation != nil {
		all = slices.Concat(all, j.Confirmation.Old.Failures, j.Confirmation.New.Failures)
	}
	type failing struct {
		file, instrument string
		Benchmark
	}
	reported := map[failing]bool{}
	for _, f := range all {
		name := procsSuffix.ReplaceAllString(f.FullName, "")
		if f.Kind == results.Failed && name != "" && j.Settings.Ignores(f.Pkg, name) {
			continue
		}
		j.failures[f.Key] = true
		// Each repeat of a benchmark fails anew, and one of them says it all.
		which := failing{f.Pos.File, f.Instrument, Benchmark{f.Pkg, name}}
		if reported[which] && name != "" {
			continue
		}
		reported[which] = true
		advice := "Mend it, and measure again."
		if f.Kind == results.CutShort {
			advice = letItFinish
		}
		message := strings.TrimPrefix(f.String(), f.Pos.String()+": ")
		j.report.Problems = append(j.report.Problems, Problem{Failed, f.Pos, message, advice})
	}
}

// withholdFailed takes back the passes of benchmarks that failed in some repeats.
func (j *judge) withholdFailed() {
	for i := range j.report.Rows {
		row := &j.report.Rows[i]
		passed := row.Verdict == Unchanged || row.Verdict == Improved
		if passed && j.failures.covers(row.Measurement, row.FullName, false) {
			row.Verdict, row.Note = NotJudged, "failed"
		}
	}
}

// addAlone adds one row for a benchmark that only one side has, and returns it.
// It returns nil if the benchmark has no place in the report.
func (j *judge) addAlone(m results.Match, v Verdict) *Row {
	e := cmp.Or(m.New, m.Old)
	for _, metric := range e.Metrics {
		row := j.newRow(m, metric.Unit)
		if j.leavesOut(row) {
			continue
		}
		row.Verdict = v
		if j.Settings.Ignores(e.Pkg, e.Name) {
			row.Verdict = Ignored
		}
		j.report.Rows = append(j.report.Rows, row)
		return &j.report.Rows[len(j.report.Rows)-1]
	}
	return nil
}

// addNew adds a benchmark that the old side has no results of.
func (j *judge) addNew(m results.Match) {
	row, skip := j.addAlone(m, Added), j.oldSkips.covering(m.New)
	if row != nil && row.Verdict == Added && skip != nil {
		j.markSkipped(row, skip, j.old)
	}
}

// addIdentical adds the benchmarks that need no samples.
func (j *judge) addIdentical() {
	for _, b := range j.Identical {
		row := Row{Measurement: Measurement{Pkg: b.Pkg, Name: b.Name}, FullName: b.Name, Kind: Count, Verdict: Unchanged}
		if row.Note = "the same binary and inputs"; j.Settings.Ignores(b.Pkg, b.Name) {
			row.Verdict, row.Note = Ignored, ""
		}
		j.report.Rows = append(j.report.Rows, row)
	}
}

// addMissing adds the benchmarks that the new side lacks. It follows all pairs.
func (j *judge) addMissing(missing []*results.Entry) {
	common := j.hasPairs()
	if !common && j.expectsPairs() {
		j.problem(j.nothingInCommon())
	}
	// People cut the last lines off a log, but then off both. If only the new one
	// stops early, what it lacks may not have been removed at all.
	cutShort := j.new.Unended.Line > 0 && j.old.Unended.Line == 0
	for _, e := range missing {
		row := j.addAlone(results.Match{Old: e}, Removed)
		switch {
		case row == nil || row.Verdict == Ignored || e.Instrument == results.Frames: // nothing that would be judged
		case j.failures.covers(row.Measurement, e.FullName, true):
			row.Verdict, row.Note = NotJudged, "failed"
		case j.newSkips.covering(e) != nil:
			j.markSkipped(row, j.newSkips.covering(e), j.new)
		case !j.AllowMissing:
			row.Verdict, row.Note = NotJudged, "missing"
			if common || !j.expectsPairs() {
				j.report.Problems = append(j.report.Problems, Problem{
					Missing, e.Pos, fmt.Sprintf("%s is missing from %s", describe(e), j.new.Name),
					"Run it there too, or pass --allow-missing if it was removed or renamed.",
				})
			}
		case cutShort:
			row.Verdict, row.Note = NotJudged, "failed"
			const message = "the run was cut short: it lacks benchmarks, and stops before PASS"
			j.problem(Problem{Failed, j.new.Unended, message, letItFinish})
		}
	}
}

// addMissingUnits adds the rows that should be judged, and that the new side of a pair lacks.
func (j *judge) addMissingUnits(rows []Row, older, newer *results.Entry) {
	var units []string
	for _, row := range rows {
		stillTimed := row.Unit == unitSpeed && len(newer.Values(unitTime)) > 0 // MB/s only restates the time
		switch {
		case j.onlyBad[unitOf{newer.Key, row.Unit}]: // it has its problem
			row.Verdict, row.Note = NotJudged, "unreadable"
		case j.AllowMissing, stillTimed:
			row.Verdict = Removed
		default:
			row.Verdict, row.Note = NotJudged, "missing"
			units = append(units, row.Unit)
		}
		j.report.Rows = append(j.report.Rows, row)
	}
	if units == nil {
		return
	}
	advice := "Report the same units on both sides, or pass --allow-missing if they were removed."
	if slices.Contains(units, unitAllocs) {
		advice = "Run both sides with go test -benchmem, or pass --allow-missing."
	}
	message := fmt.Sprintf("%s lacks %s, which it has at %v", describe(newer), human.List(units), older.Pos)
	j.report.Problems = append(j.report.Problems, Problem{Missing, newer.Pos, message, advice})
}

// describe names an entry with all that tells it from another.
func describe(e *results.Entry) string {
	text := e.FullName
	if e.Pkg != "" {
		text += " of " + e.Pkg
	}
	if e.Instrument != results.Clock {
		text += " (" + e.Instrument + ")"
	}
	return text
}

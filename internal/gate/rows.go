package gate

import (
	"cmp"
	"slices"
	"strings"

	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/instrument/callgrind"
	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/results/stats"
)

// Units with rules of their own.
const (
	unitTime   = "ns/op"
	unitSpeed  = "MB/s"
	unitAllocs = "allocs/op"
	unitBytes  = "B/op"
)

// newRow returns a row of one unit of a match. The newer of its entries names it.
func (j *judge) newRow(m results.Match, unit string) Row {
	e, declared := cmp.Or(m.New, m.Old), results.UnitOf(unit, j.old.Set, j.new.Set)
	row := Row{
		Measurement: Measurement{e.Instrument, e.Pkg, e.Name, unit},
		FullName:    e.FullName, At: e.Pos, Kind: Timing,
		Comparison: stats.Compare(m, unit, declared),
	}
	if declared.Exact || unit == unitAllocs || unit == unitBytes {
		row.Kind = Count
	}
	row.Limit = j.Settings.limit(row.Measurement, row.Kind)
	return row
}

// leavesOut reports whether a row has no place in the report. The probes measure
// the machine, and not the code.
func (j *judge) leavesOut(row Row) bool {
	return row.Instrument == results.Probes || j.CountsOnly && row.Kind == Timing
}

// shouldJudge reports whether a row is meant to get a verdict, so that the lack of one is a problem.
func (j *judge) shouldJudge(row *Row) bool {
	return !j.leavesOut(*row) && j.whyShown(row) == "" && !j.Settings.ignores(row.Measurement)
}

// addPair adds a row for each unit that both entries have.
func (j *judge) addPair(older, newer *results.Entry) {
	first := len(j.report.Rows)
	var lost []Row
	for _, metric := range older.Metrics {
		row := j.newRow(results.Match{Old: older, New: newer}, metric.Unit)
		switch {
		case j.leavesOut(row):
		case row.Paired():
			j.report.Rows = append(j.report.Rows, row)
		case j.shouldJudge(&row):
			lost = append(lost, row)
		}
	}
	rows := j.report.Rows[first:]
	j.markCopies(rows)
	for i := range rows {
		if !rows[i].Copy {
			j.decide(first+i, older, newer)
		}
	}
	j.addMissingUnits(lost, older, newer)
}

// decide gives a row its verdict, or leaves that to runTests.
func (j *judge) decide(index int, older, newer *results.Entry) {
	row := &j.report.Rows[index]
	if j.Settings.ignores(row.Measurement) {
		row.Verdict, row.Note = Ignored, ""
		return
	}
	if why := j.whyShown(row); why != "" {
		row.Verdict, row.Note = Shown, why
		return
	}
	if p, ok := j.mismatch(row, older, newer); ok {
		row.Verdict, row.Note = NotJudged, strings.ReplaceAll(string(p.Cause), "-", " ")
		j.problem(p)
		return
	}
	if why := j.allowForPlacement(row, older, newer); why != "" {
		row.Verdict, row.Note = Shown, why
		return
	}
	if row.Kind == Timing || !j.judgeCount(row, older, newer) {
		j.tests = append(j.tests, test{index, newer.Key})
	}
}

// whyShown returns the reason why a row's unit is not judged, or "". A rule
// that gives the unit a threshold overrules all but a lack of direction.
func (j *judge) whyShown(row *Row) string {
	switch {
	case row.Better == results.Unknown:
		return "no known direction"
	case j.Settings.asksFor(row.Measurement):
		return ""
	case row.Instrument == results.Frames:
		return "part of the tick's time"
	case row.Instrument == results.Callgrind && row.Unit != callgrind.UnitInstructions:
		return "does not repeat under callgrind"
	case row.Instrument == results.Simulated && slices.Contains(explaining, row.Unit):
		return "explains the other counts"
	}
	return ""
}

// explaining are the simulator's units that are parts of its misses, or that
// addresses and hash seeds move.
var explaining = []string{
	cachesim.UnitScattered, cachesim.UnitTLB, cachesim.UnitMispredicts,
	cachesim.UnitUsed, cachesim.UnitCold, cachesim.UnitAllocated,
}

// markCopies finds the timings of one benchmark that are its first timing in
// another unit, such as MB/s. One of them stands for all: the one that the
// latest rule names, or else the first.
func (j *judge) markCopies(rows []Row) {
	var same []*Row
	for i := range rows {
		row := &rows[i]
		if row.Kind == Timing && j.whyShown(row) == "" && (same == nil || restates(row, same[0])) {
			same = append(same, row)
		}
	}
	if len(same) < 2 {
		return
	}
	leader := slices.MaxFunc(same, func(a, b *Row) int {
		return cmp.Compare(j.Settings.lineNaming(a.Measurement), j.Settings.lineNaming(b.Measurement))
	})
	for _, row := range same {
		if row != leader {
			row.Verdict, row.Copy, row.Note = Shown, true, "restates "+leader.Unit
			leader.copies = append(leader.copies, row.Unit)
		}
	}
	leader.Note = "also as " + human.List(leader.copies)
}

// restates reports whether each sample of a row, on both sides, is the same
// multiple of the original's sample or of its inverse.
func restates(row, original *Row) bool {
	const tolerance = 0.01 // older releases of Go print three digits
	values := slices.Concat(row.Old.Values, row.New.Values)
	originals := slices.Concat(original.Old.Values, original.New.Values)
	if len(row.Old.Values) != len(original.Old.Values) || len(values) != len(originals) {
		return false
	}
	var lastDigit float64
	if row.Unit == unitSpeed {
		lastDigit = 0.005 // go test prints two decimals, which is coarse for a slow benchmark
	} else if slices.Min(values) == slices.Max(values) {
		return false // a constant would pass for a copy of any steady timing
	}
	// Each sample allows a range of factors. A copy has one factor that is in all of them.
	var lows, highs []float64
	for i, v := range values {
		scale := originals[i]
		if scale <= 0 {
			return false
		}
		if row.Better == original.Better {
			scale = 1 / scale
		}
		lows, highs = append(lows, (v-lastDigit)*scale), append(highs, (v+lastDigit)*scale)
	}
	return slices.Max(lows) <= slices.Min(highs)*(1+tolerance)
}

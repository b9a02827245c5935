package gate

import (
	"fmt"
	"slices"
	"strings"

	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/results"
)

// hasPairs reports whether any benchmark is on both sides.
func (j *judge) hasPairs() bool {
	return len(j.Identical) > 0 || slices.ContainsFunc(j.report.Rows, func(row Row) bool { return row.Paired() })
}

// expectsPairs is false where the lack of any has a cause that is told anyway.
func (j *judge) expectsPairs() bool {
	return !j.First && !j.Elsewhere && len(j.old.Skips)+len(j.new.Skips) == 0
}

func (j *judge) nothingInCommon() Problem {
	p := Problem{Cause: NothingInCommon, At: results.Pos{File: j.new.Name}}
	p.Advice = "Run the same benchmarks on both sides."
	var starts []string
	for _, side := range []Side{j.old, j.new} {
		if len(side.Entries) == 0 {
			starts = append(starts, side.Name+" has no results")
			continue
		}
		p.At = side.Entries[0].Pos
		starts = append(starts, side.Name+" starts with "+describe(side.Entries[0]))
	}
	p.Message = "the sides have nothing in common: " + strings.Join(starts, ", and ")
	if j.CountsOnly && !j.Interleaved {
		p.Advice = "Run the same benchmarks on both sides, with go test -benchmem or report cache: " +
			"--counts-only leaves timings out."
	}
	return p
}

// checkSomethingWasJudged keeps a report from passing in which no row was held to a limit.
func (j *judge) checkSomethingWasJudged() {
	r := j.report
	onlyAdded := j.First && r.Count(Added) > 0
	if r.ExitCode() != ExitPassed || r.Count(Unchanged)+r.Count(Improved) > 0 || onlyAdded || j.Elsewhere {
		return
	}
	var undirected []string
	for i := range r.Rows {
		if row := &r.Rows[i]; row.Verdict == Shown && row.Better == results.Unknown {
			undirected = append(undirected, row.Unit)
		}
	}
	slices.Sort(undirected)
	undirected = slices.Compact(undirected)
	p := Problem{Cause: NothingJudged, At: results.Pos{File: j.new.Name}}
	switch {
	case undirected != nil:
		p.Message = "nothing was judged: no direction is known for " + human.List(undirected)
		p.Advice = fmt.Sprintf("Have the benchmark print a line such as 'Unit %s better=lower', or better=higher.", undirected[0])
	case r.Count(Skipped) > 0:
		p.Message = "nothing was judged: no benchmark ran on both sides, and some skip themselves"
		p.Advice = "Give the benchmarks what they need to run."
	default:
		p.Message = "nothing was judged: every measurement is ignored, only shown, or on one side only"
		p.Advice = "Choose more benchmarks, or ignore fewer in the settings."
	}
	j.problem(p)
}

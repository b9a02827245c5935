package gate

import (
	"fmt"
	"strings"

	"example.com/dodbench/internal/results"
)

// skips holds the benchmarks of one side that skipped themselves.
type skips map[Benchmark]*results.Skip

func newSkips(all []results.Skip) skips {
	byName := skips{}
	for i, skip := range all {
		byName[Benchmark{skip.Pkg, skip.FullName}] = &all[i]
	}
	return byName
}

// covering returns the skip of a benchmark or of one that it is part of, or nil.
func (s skips) covering(e *results.Entry) *results.Skip {
	for name := e.Name; ; {
		for _, pkg := range []string{e.Pkg, ""} { // a run names no package before its first result
			if skip := s[Benchmark{pkg, name}]; skip != nil {
				return skip
			}
		}
		parent := strings.LastIndexByte(name, '/')
		if parent < 0 {
			return nil
		}
		name = name[:parent]
	}
}

// markSkipped gives its verdict to a row that one side measured and the other skipped.
func (j *judge) markSkipped(row *Row, skip *results.Skip, side Side) {
	row.Verdict, row.Note = Skipped, "skipped in "+side.Name
	if j.AllowMissing {
		return
	}
	row.Verdict = NotJudged
	j.problem(Problem{
		Skipping, skip.Pos, fmt.Sprintf("%s skips itself in %s%s", skip.FullName, side.Name, reason(skip)),
		"Give both sides what it needs, or pass --allow-missing if it is meant to run on one only.",
	})
}

// addSkippedByBoth adds the benchmarks that skip themselves, and that the old side did not run either.
func (j *judge) addSkippedByBoth() {
	if len(j.new.Skips) == 0 {
		return
	}
	named := map[*results.Skip]bool{}
	for _, side := range []Side{j.old, j.new} {
		for _, e := range side.Entries {
			named[j.newSkips.covering(e)] = true
		}
	}
	for _, repeat := range j.new.Skips {
		skip := j.newSkips[Benchmark{repeat.Pkg, repeat.FullName}]
		if named[skip] {
			continue
		}
		named[skip] = true
		row := Row{Measurement: Measurement{Pkg: skip.Pkg, Name: skip.FullName}, FullName: skip.FullName, At: skip.Pos}
		row.Kind, row.Verdict, row.Note = Count, Skipped, "new, and skips itself"+reason(skip)
		if j.oldSkips.covering(&results.Entry{Key: skip.Key, Name: skip.FullName}) != nil {
			row.Note = "on both sides" + reason(skip)
		}
		j.report.Rows = append(j.report.Rows, row)
	}
}

func reason(skip *results.Skip) string {
	if skip.Reason == "" {
		return ""
	}
	return ": " + skip.Reason
}

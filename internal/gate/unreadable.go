package gate

import (
	"cmp"
	"fmt"

	"example.com/dodbench/internal/results"
)

// A unitOf is a unit of a benchmark, by its name as printed.
type unitOf struct {
	results.Key
	unit string
}

// addBadLines reports the damaged lines, since any of them may have held the regression.
func (j *judge) addBadLines(side Side) {
	for _, line := range side.BadLines {
		if line.FullName != "" && j.Settings.Ignores(line.Pkg, procsSuffix.ReplaceAllString(line.FullName, "")) {
			continue
		}
		j.report.Problems = append(j.report.Problems, Problem{
			Unreadable, line.Pos,
			fmt.Sprintf("a line of %s is damaged: %s", cmp.Or(line.FullName, "the run"), line.Fault),
			"Save the output of go test again, whole and unedited, or delete the line.",
		})
	}
}

// addBadUnits reports the units that should be judged and have no finite value, and returns them.
func (j *judge) addBadUnits(side Side) map[unitOf]bool {
	if len(side.BadValues) == 0 {
		return nil
	}
	entries := map[results.Key]*results.Entry{}
	for _, e := range side.Entries {
		entries[e.Key] = e
	}
	units := map[unitOf]bool{}
	for _, bad := range side.BadValues {
		e := entries[bad.Key]
		if e == nil || len(e.Values(bad.Unit)) > 0 {
			continue
		}
		if row := j.newRow(results.Match{New: e}, bad.Unit); j.shouldJudge(&row) {
			units[unitOf{e.Key, bad.Unit}] = true
			j.problem(Problem{
				Unreadable, bad.Pos,
				fmt.Sprintf("%s has only %s for %s in %s", e.FullName, bad.Text, bad.Unit, side.Name),
				"Make the benchmark report a number.",
			})
		}
	}
	return units
}

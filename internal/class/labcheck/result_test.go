package labcheck

import (
	"encoding/json"
	"os"
	"testing"

	"example.com/dodbench/internal/class/lab"
	"example.com/dodbench/internal/plumbing/must"
	"example.com/dodbench/internal/testutil/promise"
)

// testdata/report-v1.json has every field and every word of version 1. It must never change.
func TestAReportKeepsTheFieldsOfVersion1(t *testing.T) {
	graded := Result{
		Dir: "ada", Lab: "hotcold", Go: "go1.26.0", Verdict: NotYet, Reason: OverBudget, Message: "too many misses",
		Time: &Time{Size: 8, Yours: 2, Starter: 4}, Notes: []string{"a note"},
		Costs: []Cost{
			{Metric: lab.Misses, Yours: 3, Starter: 4, Ratio: 0.75, Limit: 0.5, Lines: []Line{{File: "world.go", Line: 7, Code: "x++", Count: 3}}},
			{Metric: lab.Mispredicts, Met: true}, {Metric: lab.Instructions}, {Metric: lab.Allocations},
		},
	}
	wrong := Result{Verdict: NotYet, Reason: WrongState, Difference: &Difference{Seed: 1, Size: 8, Tick: 2, Entity: 3, Field: "HP", Got: "4", Want: "5"}}
	report := Report{Version: ReportVersion, Seed: 1, Results: []Result{graded, wrong, {Verdict: Pass}, {Verdict: CannotGrade}}}
	for _, reason := range []Reason{Refused, NoCompile, Panicked, Exited, TimedOut, NoMemory, Flooded} {
		report.Results = append(report.Results, Result{Verdict: NotYet, Reason: reason})
	}
	written := must.Get(json.Marshal(report))
	if !promise.KeepsJSON(written, must.Get(os.ReadFile("testdata/report-v1.json"))) {
		t.Errorf("this lacks something of version 1:\n%s", written)
	}
}

package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/pprof/profile"

	"example.com/dodbench/internal/cli"
	"example.com/dodbench/internal/plumbing/must"
	"example.com/dodbench/internal/report/layout"
)

const layoutCases = "../../internal/report/layout/testdata/cases"

func TestLayoutCommand(t *testing.T) {
	t.Chdir(layoutCases)
	stored, pprof := filepath.Join(t.TempDir(), "l.json"), filepath.Join(t.TempDir(), "l.pprof")
	var stdout, stderr strings.Builder
	args := []string{"--bench", "Nested$", "--json", stored, "--profile", pprof}
	code := cli.Run(t.Context(), newLayoutCommand(), args, &stdout, &stderr)
	if code != 0 || !strings.Contains(stdout.String(), "ound by memory") || !strings.Contains(stderr.String(), "simulating") {
		t.Fatalf("exit code %d, output:\n%s%s", code, &stdout, &stderr)
	}
	var report layout.Report
	if err := json.Unmarshal(must.Get(os.ReadFile(stored)), &report); err != nil {
		t.Fatal(err)
	}
	unit := report.Benchmarks[0].Types[0]
	if report.Version != 1 || unit.Name != "cases.Unit" || !slices.Equal(unit.Groups[0], []string{"Tag.ID", "Pos.X"}) {
		t.Errorf("got %+v", report)
	}
	samples := must.Get(profile.ParseData(must.Get(os.ReadFile(pprof)))).Sample
	worst := slices.MaxFunc(samples, func(a, b *profile.Sample) int { return int(a.Value[0] - b.Value[0]) })
	if !worst.HasLabel("type", "cases.Unit") || !worst.HasLabel("field", "Tag.ID") {
		t.Errorf("the worst sample has the labels %v", worst.Label)
	}
}

func TestLayoutRefusesBadInput(t *testing.T) {
	t.Chdir(layoutCases)
	for args, want := range map[string]string{
		"--bench Absent":       `no benchmark matches "Absent"`,
		"--json absent/l.json": "there is no folder absent",
		"--json a --profile a": "the same file",
		"--parallel -1":        "cannot be negative",
		"--l1 big":             `"big" is not a size`,
	} {
		var stdout, stderr strings.Builder
		code := cli.Run(t.Context(), newLayoutCommand(), strings.Fields(args), &stdout, &stderr)
		if code != cli.Failed || stdout.Len() > 0 || !strings.Contains(stderr.String(), want) {
			t.Errorf("%s: exit code %d, output:\n%s%s", args, code, &stdout, &stderr)
		}
	}
}

func TestCacheTellsConflictsFromScatteredData(t *testing.T) {
	t.Chdir(layoutCases)
	for bench, collides := range map[string]bool{"Stagger$": true, "Compact$": false} {
		var stdout, stderr strings.Builder
		code := cli.Run(t.Context(), newCacheCommand(), []string{"--bench", bench, "--lines", "1"}, &stdout, &stderr)
		if code != 0 || strings.Contains(stderr.String(), "Stagger the slices") != collides {
			t.Errorf("%s: exit code %d, output:\n%s", bench, code, &stderr)
		}
	}
}

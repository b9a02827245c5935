package results

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"example.com/dodbench/internal/testutil/filetest"
)

func mustRead(t testing.TB, text string) Set {
	t.Helper()
	set, err := Read(strings.NewReader(text), "x")
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// outline writes a set on one line: "pkg name@procs×samples", then failures and warnings.
func outline(set Set) string {
	var parts []string
	for _, e := range set.Entries {
		name := strings.TrimPrefix(e.Name, "Benchmark")
		parts = append(parts, strings.TrimSpace(fmt.Sprintf("%s %s@%d×%d", e.Pkg[strings.LastIndex(e.Pkg, "/")+1:], name, e.Procs, e.Samples)))
	}
	for _, f := range set.Failures {
		parts = append(parts, f.String())
	}
	return strings.Join(append(parts, set.Warnings...), "; ")
}

func TestCases(t *testing.T) {
	const sum = "grid Sum@4×6"
	for name, want := range map[string]string{
		"alloc-rounding":    "grid Pack@4×10",
		"ci-timestamps":     sum,
		"different-cpu":     "grid Sum@2×6",
		"fail-but-pass":     "grid Sum@4×5; x:7: BenchmarkSum-4 failed: sum_test.go:14: total differs",
		"failed-benchmark":  sum + "; x:11: BenchmarkMerge failed: merge_test.go:21: checksum differs",
		"higher-is-better":  "grid Copy@4×6",
		"log-splits-line":   sum + "; grid Lookup@4×6",
		"nan-metric":        "grid Probe@4×6; x:8: NaN miss-ratio is not a measurement",
		"odd-names-verbose": `grid Tile/w=8,h=8@4×6; grid Tile/größe=4µs@4×6; grid Tile/a<b&"c"|d@4×6; grid Tile/dup#01@4×6`,
		"one-sample":        "grid Sum@4×1",
		"stray-config-line": sum,
		"test-json":         sum,
		"utf16-powershell":  sum,
		"zero-baseline":     sum,
	} {
		var sides [2]Set
		for i, file := range []string{"old.txt", "new.txt"} {
			sides[i] = mustRead(t, filetest.Read(t, filepath.Join("testdata", "cases", name, file)))
		}
		if got := outline(sides[1]); got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
		for _, m := range Pair(sides[0], sides[1]) {
			if m.Old == nil || m.New == nil && name != "failed-benchmark" {
				t.Errorf("%s: %+v has no partner", name, m)
			} else if m.New != nil && (len(m.Old.Metrics) != len(m.New.Metrics) || !strings.HasPrefix(m.New.Config.Get("cpu"), "Example CPU")) {
				t.Errorf("%s: got %+v and %+v", name, m.Old, m.New)
			}
		}
	}
}

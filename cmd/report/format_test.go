package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/dodbench/internal/bench/rundir"
)

func TestEveryCommandOpensVersion1AndNamesANewerOne(t *testing.T) {
	stored, err := filepath.Abs("../../internal/report/testdata/v1-instruments")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	for _, dir := range []string{"old", "results/newer"} {
		if err := os.CopyFS(dir, os.DirFS(stored)); err != nil {
			t.Fatal(err)
		}
	}
	// A newer format need not fit the present one in anything but its version.
	if err := os.WriteFile("results/newer/"+rundir.ManifestFile, []byte(`{"format": 3, "cases": "elsewhere"}`), 0o666); err != nil {
		t.Fatal(err)
	}
	const refusal = "has format version 3, and this dodbench reads up to version 2"
	for _, c := range []struct {
		line string
		code int // with the newer run
	}{
		{"render RUN -o rendered", 1}, {"run --resume RUN", 1}, {"compare old RUN", 1}, {"compare RUN old", 1},
		{"gate old RUN", 2}, {"gate RUN old", 2}, {"history old RUN --bench soa-simd --unit ns/op", 1},
	} {
		expect(t, strings.Fields(strings.Replace(c.line, "RUN", "results/newer", 1)), c.code, refusal)
		expect(t, strings.Fields(strings.Replace(c.line, "RUN", "old", 1)), 0)
	}
	expect(t, []string{"run", "--resume"}, 1, refusal)
	expect(t, []string{"history", "results"}, 1, refusal)
}

//go:build slow

package runner

import (
	"io"
	"regexp"
	"testing"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/suite/catalog"
	"example.com/dodbench/internal/testbin/gotool"
)

// A build in which the profiles changed nothing would be reported as PGO all the same.
func TestTheOptimizedBuildDevirtualizes(t *testing.T) {
	preset, err := catalog.FindPreset("quick")
	check(t, err)
	pgo, err := catalog.ChooseInstruments([]string{catalog.PGO})
	check(t, err)
	sel := catalog.Selection{Preset: preset, Scenarios: []string{"rockets"}, Forms: []string{"oop"}, Instruments: pgo}
	plan, err := sel.Plan()
	check(t, err)
	pkgs, err := gotool.Packages(t.Context(), "../../..", "", "./scenarios")
	check(t, err)
	programs, err := Build(t.Context(), pkgs[0])
	check(t, err)
	defer func() { check(t, programs.Close()) }()
	m := rundir.Manifest{Samples: preset.Samples, SampleTime: preset.SampleTime, Plan: plan}
	m.ProfileTime = 5 * preset.ProfileTime
	run, err := programs.MeasureNew(t.Context(), t.TempDir(), m, io.Discard)
	check(t, err)
	if run.Unfinished() > 0 || len(run.Conditions) != 1 {
		t.Errorf("the run lacks %d samples, and has the conditions %v", run.Unfinished(), run.Conditions)
	}

	// The loop over the objects does no arithmetic of its own, so any that it has is an inlined method's.
	const loop = `dodbench/oop\.\(\*fleet\)\.Tick$`
	computes := func(binary string) bool {
		code, err := pkgs[0].Go(t.Context(), gotool.Native, "tool", "objdump", "-s", loop, binary)
		check(t, err)
		return regexp.MustCompile(`\b(MULSS|FMULS)\b`).Match(code)
	}
	if b := programs.packages[0]; computes(b.timed.Path) || !computes(b.optimized.Path) {
		t.Errorf("a rocket's update is inlined in the plain build: %v, and in the optimized one: %v",
			computes(b.timed.Path), computes(b.optimized.Path))
	}
}

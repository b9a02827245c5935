package runner

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/instrument/machine"
	"example.com/dodbench/internal/plumbing/must"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/internal/testbin/gotool"
)

func TestDistributionIsTakenInWholeRoundsAndResumes(t *testing.T) {
	programs, err := Build(t.Context(), must.Get(gotool.Packages(t.Context(), ".", "", "./testdata/toy"))...)
	check(t, err)
	defer func() { check(t, programs.Close()) }()
	check(t, programs.AddDistribution(t.Context(), "./testdata/sweeper"))
	m := rundir.Manifest{Started: time.Unix(1, 0), Samples: 6, Build: programs.Build}
	m.Scenarios = []suite.Scenario{{Name: "toy", Forms: []suite.Form{{Name: "a"}}}}
	m.Cases = []suite.Case{{Scenario: "toy", Form: "a", Point: suite.Point{N: 1}, Entities: 1}}
	m.Distribution = &suite.Distribution{Entities: 8, Nodes: []int{0, 2}, Work: []int{0, 4}, Threads: []string{suite.AllThreads}, SampleTime: time.Millisecond}
	dir := t.TempDir()
	store, err := rundir.Create(dir, m)
	check(t, err)
	check(t, store.Append(rundir.TimingFile, "", strings.Repeat(m.Cases[0].Name()+" 1 1 ns/op\n", 6)))
	check(t, store.Close())
	resume := func() *rundir.Run {
		store, err := rundir.Continue(dir)
		check(t, err)
		job := Job{Programs: programs, Run: reopen(t, dir), Store: store, Timeout: time.Minute, Progress: io.Discard}
		check(t, job.Measure(t.Context()))
		check(t, store.Close())
		return reopen(t, dir)
	}

	for fault, want := range map[string]string{"fail": "the hashes differ", "short": "0 times of BenchmarkDistribution/nodes="} {
		t.Setenv("SWEEPER", fault)
		run := resume()
		if len(run.Failures) != 1 || !strings.Contains(run.Failures[0].Message, want) || len(run.Distributed.Entries) > 0 || run.Unfinished() != 6 {
			t.Errorf("%s: failures %v, and %d samples are missing", fault, run.Failures, run.Unfinished())
		}
	}

	t.Setenv("SWEEPER", "")
	resume()
	path := filepath.Join(dir, rundir.DistributionFile)
	text, err := os.ReadFile(path)
	check(t, err)
	lines := strings.SplitAfter(string(text), "\n")
	if len(lines) != 1+6*4+1 || lines[0] != "goos: toy\n" {
		t.Fatalf("want one header and six rounds:\n%s", text)
	}
	check(t, os.WriteFile(path, []byte(strings.Join(lines[:1+2*4], "")), 0o666))
	if run := resume(); run.Unfinished() > 0 || run.Distributed.Entries[0].Samples != 6 || run.Failures != nil {
		t.Errorf("after resuming, %d samples are missing and the first benchmark has %d", run.Unfinished(), run.Distributed.Entries[0].Samples)
	}

	m.Build.Sweeper = "another"
	if err := programs.CheckContinues(m, machine.Facts{}); err == nil || !strings.Contains(err.Error(), "decas has changed") {
		t.Errorf("another sweeper gives %v", err)
	}
}

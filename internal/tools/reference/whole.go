package main

import (
	"errors"
	"fmt"
	"slices"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/report/findings"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/internal/suite/catalog"
)

const preset = "default"

// checkSound returns an error unless a run has all that it set out to measure, measured as usual.
func checkSound(run *rundir.Run) error {
	switch {
	case len(run.Failures) > 0:
		return fmt.Errorf("%s failed in it", run.Failures[0].Benchmark)
	case len(run.Warnings) > 0:
		return fmt.Errorf("it has a line that cannot be read: %s", run.Warnings[0])
	case run.Unfinished() > 0:
		return fmt.Errorf("it is unfinished, and lacks %d of its samples; 'report run --resume' continues it", run.Unfinished())
	case len(run.Retried) > 0:
		return fmt.Errorf("%s failed at first, and was not timed beside its rivals", run.Retried[0])
	case run.Preset != preset:
		return fmt.Errorf("its preset is %s, and must be %s", run.Preset, preset)
	case len(run.Build.Env) > 0:
		return fmt.Errorf("it was made with %s, and needs Go's default settings", run.Build.Settings())
	case run.Probes == nil:
		return errors.New("it is narrowed, and lacks the machine's probes")
	case findings.DistributionOf(run) == nil:
		return errors.New("it is narrowed, and lacks the distribution")
	}
	return nil
}

// defaultCases returns what the preset measures today.
func defaultCases() ([]suite.Case, error) {
	p, err := catalog.FindPreset(preset)
	if err != nil {
		return nil, err
	}
	plan, err := catalog.Selection{Preset: p}.Plan()
	return append(plan.Cases, plan.Conditions...), err
}

// checkCovers returns an error unless a run has some cases, seen by the
// instruments that every machine has.
func checkCovers(run *rundir.Run, wanted []suite.Case) error {
	measured := map[string]suite.Case{}
	for _, c := range slices.Concat(run.Cases, run.Conditions) {
		measured[c.Name()] = c
	}
	for _, want := range wanted {
		var lacks string
		switch got, ok := measured[want.Name()]; {
		case !ok:
			lacks = "times"
		case want.Simulate && !got.Simulate:
			lacks = "simulated counts"
		case want.FrameBudget != got.FrameBudget:
			lacks = "single ticks, under the usual budget,"
		case want.Profile && !got.Profile:
			lacks = "profile"
		default:
			continue
		}
		return fmt.Errorf("it is narrowed or older than the suite, and lacks the %s of %s", lacks, want.Name())
	}
	return nil
}

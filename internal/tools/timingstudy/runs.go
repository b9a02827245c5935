package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	moremath "github.com/aclements/go-moremath/stats"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/bench/runner"
	"example.com/dodbench/internal/plumbing/scratch"
	"example.com/dodbench/internal/report/findings"
	"example.com/dodbench/internal/results/stats"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/internal/suite/catalog"
	"example.com/dodbench/internal/suite/suitesource"
)

const (
	repeatedRuns = 4
	// The much longer run has every layout, and samples twice as long.
	longRounds, longFactor = 32, 2
)

// excerpt returns a part of the default run that is short enough to repeat: three
// scenarios, in cache and around the size of L2. It has its share of the time for doubts.
func excerpt() (m rundir.Manifest, err error) {
	preset, err := catalog.FindPreset("default")
	if err != nil {
		return m, err
	}
	clock, err1 := catalog.ChooseInstruments([]string{"clock"})
	whole, err2 := catalog.Selection{Preset: preset, Instruments: clock}.Plan()
	m = rundir.Manifest{Preset: preset.Name, Samples: preset.Samples, MostSamples: preset.MostSamples, SampleTime: preset.SampleTime, Plan: whole}
	m.Cases = slices.DeleteFunc(slices.Clone(whole.Cases), func(c suite.Case) bool {
		return !slices.Contains([]string{"rockets", "health", "states"}, c.Scenario) || c.Set != nil || c.N != 1<<10 && c.N != 1<<14
	})
	m.SettleTime = preset.SettleTime * time.Duration(len(m.Cases)) / time.Duration(len(whole.Cases))
	return m, errors.Join(err1, err2)
}

// rungs makes a run, with layouts of its own, and compares each rung with its parent.
func (s *study) rungs(ctx context.Context, m rundir.Manifest) (gains map[string]stats.Gain, err error) {
	pkgs, err := s.Packages(ctx, suitesource.Benchmarks)
	if err != nil {
		return nil, err
	}
	programs, err := runner.Build(ctx, pkgs...)
	if err != nil {
		return nil, err
	}
	dir, err := scratch.New()
	defer func() { err = errors.Join(err, programs.Close(), dir.Close()) }()
	if err := errors.Join(err, programs.Link(ctx, m.MostSamples)); err != nil {
		return nil, err
	}
	run, err := programs.MeasureNew(ctx, dir.Path, m, io.Discard)
	if err != nil {
		return nil, err
	}
	gains = map[string]stats.Gain{}
	for _, scenario := range findings.Of(run) {
		for _, p := range scenario.Points {
			for _, r := range p.Results {
				if parent := scenario.Parent(p, r); parent != nil {
					gains[r.Case.Name()] = r.Against(parent)
				}
			}
		}
	}
	return gains, nil
}

func (s *study) repeatRuns(ctx context.Context) ([]finding, error) {
	m, err := excerpt()
	if err != nil {
		return nil, err
	}
	long := m
	long.Samples, long.SampleTime = longRounds, longFactor*m.SampleTime
	var runs []map[string]stats.Gain
	// The long run is in the middle, so that the machine is as like as can be.
	for _, manifest := range slices.Insert(slices.Repeat([]rundir.Manifest{m}, repeatedRuns), repeatedRuns/2, long) {
		gains, err := s.rungs(ctx, manifest)
		if err != nil {
			return nil, err
		}
		runs = append(runs, gains)
	}
	truth := runs[repeatedRuns/2]
	return judgeRuns(slices.Delete(runs, repeatedRuns/2, repeatedRuns/2+1), truth), nil
}

func judgeRuns(runs []map[string]stats.Gain, truth map[string]stats.Gain) []finding {
	var resolved, held, reversed int
	var deviations []float64
	for rung, long := range truth {
		var logs []float64
		seen := map[stats.Verdict]bool{}
		for _, run := range runs {
			g := run[rung]
			logs, seen[g.Verdict] = append(logs, math.Log(g.Value)), true
			if g.Verdict != stats.Unresolved {
				resolved++
			}
			if g.Low <= long.Value && long.Value <= g.High {
				held++
			}
		}
		if deviations = append(deviations, moremath.StdDev(logs)); seen[stats.Faster] && seen[stats.Slower] {
			reversed++
		}
	}
	all := len(truth) * len(runs)
	return []finding{
		{"Rungs that are resolved", "90%", share(resolved, all)},
		{"Run-to-run sd of a ratio, median", "1.5% loaded", fmt.Sprintf("%.1f%%", 100*stats.Summarize(deviations).Median)},
		{"Rungs called faster in one run and slower in another", "none", share(reversed, len(truth))},
		{"Intervals that hold the ratio of a much longer run", "90%", share(held, all)},
	}
}

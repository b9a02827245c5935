package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	moremath "github.com/aclements/go-moremath/stats"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/instrument/timer"
	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/results/stats"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/internal/suite/suitesource"
)

// A trial is some subjects, and their times by round.
type trial struct {
	subjects []*timer.Subject
	times    [][]float64
}

func (t *trial) take(ctx context.Context, layout int, sampleTime time.Duration) error {
	if t.times == nil {
		t.times = make([][]float64, len(t.subjects))
	}
	for i, o := range (timer.Round{Number: layout, SampleTime: sampleTime, Timeout: time.Minute}).Take(ctx, t.subjects) {
		if o.Err != nil {
			return fmt.Errorf("%s: %w", t.subjects[i].Bench, o.Err)
		}
		t.times[i] = append(t.times[i], o.Values(rundir.OpTimeUnit)[0])
	}
	return nil
}

// ratio is that of the second subject over the first.
func (t *trial) ratio() stats.Ratio { return stats.PairedRatio(t.times[1], t.times[0]) }

func subjectsOf(p *timer.Program, scenario string, n int, forms ...string) (subjects []*timer.Subject) {
	for _, form := range forms {
		name := suite.Case{Scenario: scenario, Form: form, Point: suite.Point{N: n}}.Name()
		subjects = append(subjects, &timer.Subject{Program: p, Bench: name, Args: []string{"-" + suite.CaseFlag + "=" + name}})
	}
	return subjects
}

// compareCopies times each form of the excerpt against itself, twice, and stops as a run does.
func (s *study) compareCopies(ctx context.Context) ([]finding, error) {
	m, err := excerpt()
	if err != nil {
		return nil, err
	}
	p, err := s.program(ctx, suitesource.Benchmarks)
	if err != nil {
		return nil, err
	}
	verdicts, cases := map[stats.Verdict]int{}, slices.Repeat(m.Cases, 2)
	for _, c := range cases {
		t := trial{subjects: subjectsOf(p, c.Scenario, c.N, c.Form, c.Form)}
		for round := 0; round < m.Samples || round < m.MostSamples && !t.ratio().Settled(); round++ {
			if err := t.take(ctx, round, m.SampleTime); err != nil {
				return nil, err
			}
		}
		verdicts[t.ratio().Verdict()]++
	}
	return []finding{
		{"A form called faster or slower than its copy", "under 1%", share(verdicts[stats.Faster]+verdicts[stats.Slower], len(cases))},
		{"A form called equal to its copy", "", share(verdicts[stats.Equal], len(cases))},
	}, nil
}

// findSmallChanges gives each side of a 1% change half a second of timing.
func (s *study) findSmallChanges(ctx context.Context) ([]finding, error) {
	const trials, rounds, sampleTime = 7, 20, 25 * time.Millisecond
	p, err := s.program(ctx, "./internal/tools/timingstudy/testdata/work")
	if err != nil {
		return nil, err
	}
	benchmarks, found := slices.Repeat([]string{"BenchmarkSearch", "BenchmarkHash", "BenchmarkFormat"}, trials), 0
	for _, name := range benchmarks {
		t := trial{subjects: []*timer.Subject{
			{Program: p, Bench: name, Args: []string{"-repeats=100"}}, {Program: p, Bench: name, Args: []string{"-repeats=101"}},
		}}
		for round := range rounds {
			if err := t.take(ctx, round, sampleTime); err != nil {
				return nil, err
			}
		}
		if fmt.Fprintf(s.log, "%s %.4f to %.4f\n", name, t.ratio().Low, t.ratio().High); t.ratio().Low > 1 {
			found++
		}
	}
	return []finding{{"A 1% change is told from none in 1 s of timing", "90%", share(found, len(benchmarks))}}, nil
}

// compareWithSteadyRuns covers working sets in L1, around L2 and in L3, garbage and threads.
func (s *study) compareWithSteadyRuns(ctx context.Context) (all []finding, err error) {
	const rounds, alone = 12, 60 * time.Millisecond
	m, err := excerpt()
	if err != nil {
		return nil, err
	}
	p, err := s.program(ctx, suitesource.Benchmarks)
	if err != nil {
		return nil, err
	}
	for _, point := range []struct {
		scenario string
		n        int
		forms    []string
	}{
		{"rockets", 1 << 10, []string{"oop", "soa", "soa-simd"}},
		{"rockets", 1 << 14, []string{"oop", "aos", "soa-simd"}},
		{"rockets", 1 << 15, []string{"oop-aged", "aos", "soa-simd"}},
		{"rockets", 1 << 17, []string{"oop", "aos", "soa-simd", "soa-par"}},
		{"particles", 1 << 14, []string{"oop-alloc", "soa"}},
	} {
		subjects, ratios := subjectsOf(p, point.scenario, point.n, point.forms...), make([][]float64, len(point.forms))
		for round := range rounds {
			found, err := timer.Round{Number: round, SampleTime: m.SampleTime}.Disturbance(ctx, subjects, alone)
			if err != nil {
				return nil, err
			}
			for i, ratio := range found {
				ratios[i] = append(ratios[i], ratio)
			}
		}
		for i, form := range point.forms {
			r := stats.PairedRatio(ratios[i], slices.Repeat([]float64{1}, rounds))
			what := fmt.Sprintf("Time in turns over time alone: %s, %s, n=%s", point.scenario, form, human.Size(point.n))
			all = append(all, finding{what, "0.95 to 1.05", fmt.Sprintf("%.2f (%.2f to %.2f)", r.Value, r.Low, r.High)})
		}
	}
	return all, nil
}

// compareLayouts measures one ratio many times in each of some binaries.
func (s *study) compareLayouts(ctx context.Context) ([]finding, error) {
	const layouts, rounds, sampleTime = 12, 12, 10 * time.Millisecond
	p, err := s.program(ctx, suitesource.Benchmarks)
	if err != nil {
		return nil, err
	}
	trials := make([]trial, layouts)
	for i := range layouts * rounds {
		t := &trials[i%layouts]
		t.subjects = subjectsOf(p, "rockets", 1<<10, "oop", "soa")
		if err := t.take(ctx, i%layouts, sampleTime); err != nil {
			return nil, err
		}
	}
	var ratios, widths []float64
	for _, t := range trials {
		ratios, widths = append(ratios, t.ratio().Value), append(widths, math.Sqrt(t.ratio().High/t.ratio().Low)-1)
	}
	return []finding{{
		fmt.Sprintf("rockets, soa over oop, n=1K, in %d layouts", layouts), "",
		fmt.Sprintf("%.3f to %.3f, each within %.1f%%", slices.Min(ratios), slices.Max(ratios), 100*moremath.Mean(widths)),
	}}, nil
}

package measure

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/dodbench/internal/cli/progress"
	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/instrument/timer"
	"example.com/dodbench/internal/results"
)

const (
	// screeningP is lenient: a suspect costs only time, and one that is missed is lost.
	screeningP = 0.3
	// A benchmark is screened again while its interval reaches past its threshold.
	mostScreenings = 3
	// Suspects are timed again in batches, while their verdict is in doubt.
	batchSamples = 8
	mostBatches  = 4
	// A corrected p-value below certainP needs no more samples, and one above hopelessP is not worth them.
	certainP  = 1e-4
	hopelessP = 0.5
)

// time screens every benchmark, and times the suspects again on fresh samples.
func (m *comparison) time(ctx context.Context) error {
	all := slices.DeleteFunc(slices.Clone(m.benchmarks), func(b *benchmark) bool { return !b.isTimed() })
	if err := m.repeat(ctx, "timing", all, m.Samples, mostScreenings, m.screening, isUnclear); err != nil {
		return err
	}
	suspects, err := m.having(all, isSuspect)
	if err != nil {
		return err
	}
	return m.repeat(ctx, "timing the suspects again", suspects, max(batchSamples, m.Samples), mostBatches, m.confirmation, isInDoubt)
}

// repeat takes batches of samples, each of those benchmarks that still want more.
func (m *comparison) repeat(ctx context.Context, phase string, benchmarks []*benchmark, samples, batches int,
	into pair[*record], wantsMore func(*gate.Row) bool,
) (err error) {
	for ; batches > 0 && len(benchmarks) > 0 && err == nil; batches-- {
		if err = m.sample(ctx, phase, benchmarks, samples, into); err == nil {
			benchmarks, err = m.having(benchmarks, wantsMore)
		}
	}
	return err
}

// having returns the benchmarks of which a judged timing meets a condition.
func (m *comparison) having(benchmarks []*benchmark, condition func(*gate.Row) bool) (chosen []*benchmark, err error) {
	report, err := m.judge(m.screening)
	if err != nil {
		return nil, err
	}
	for i := range report.Rows {
		row := &report.Rows[i]
		judged := row.Verdict == gate.Unchanged || row.Verdict == gate.Regressed
		if b := find(benchmarks, row); judged && b != nil && b.isTimed() && condition(row) && !slices.Contains(chosen, b) {
			chosen = append(chosen, b)
		}
	}
	return chosen, nil
}

// towardWorse returns the sign of a change for the worse.
func towardWorse(row *gate.Row) float64 {
	if row.Better == results.Higher {
		return -1
	}
	return 1
}

func isPast(row *gate.Row, limit float64) bool { return towardWorse(row)*row.Change() > limit }

func isSuspect(row *gate.Row) bool { return isPast(row, row.Threshold) && row.P < screeningP }

// isUnclear reports whether a timing is no suspect, and yet may be past its threshold.
func isUnclear(row *gate.Row) bool {
	if row.Rounds == nil || isSuspect(row) {
		return false
	}
	return max(towardWorse(row)*(row.Rounds.High-1), towardWorse(row)*(row.Rounds.Low-1)) > row.Threshold
}

func isInDoubt(row *gate.Row) bool {
	return isPast(row, row.Threshold) && row.P < hopelessP && row.CorrectedP >= certainP
}

// sample takes rounds of the timer. A round shuffles the benchmarks, and the two sides of each take turns.
func (m *comparison) sample(ctx context.Context, phase string, benchmarks []*benchmark, rounds int, into pair[*record]) error {
	meter := progress.New(m.Progress, time.Duration(rounds*len(benchmarks)))
	defer meter.Close()
	taken := make([][]pair[sample], len(benchmarks))
	for range rounds {
		round := timer.Round{Number: m.rounds, SampleTime: m.SampleTime, Timeout: m.Timeout}
		m.rounds++
		for _, i := range rand.Perm(len(benchmarks)) {
			if samples, ok := benchmarks[i].timeOnce(ctx, round, into); ok {
				taken[i] = append(taken[i], samples)
			}
			if ctx.Err() != nil {
				return ctx.Err()
			}
			meter.Step(phase, 1)
		}
	}
	for i, b := range benchmarks {
		if !b.isTimed() {
			continue // it failed on the way
		}
		for _, samples := range taken[i] {
			for side, s := range samples {
				into[side].add(series{results.Clock, b.pkg, b.name}, s)
			}
		}
	}
	return nil
}

// wantTimed makes a benchmark one of those that are timed.
func (b *benchmark) wantTimed() {
	for _, p := range b.programs {
		b.subjects = append(b.subjects, &timer.Subject{
			Program: p.Program, Bench: b.name, Args: p.config.args(b.pkg, b.name), Period: p.config.period(b.pkg, b.name),
		})
	}
}

func (b *benchmark) isTimed() bool { return b.subjects != nil }

// timeOnce records a failure, after which the benchmark is timed no more.
func (b *benchmark) timeOnce(ctx context.Context, round timer.Round, failures pair[*record]) (samples pair[sample], ok bool) {
	for side, o := range round.Take(ctx, b.subjects) {
		if o.Err != nil {
			failures[side].fail(b.pkg, failure{b.name, o.Err})
			b.subjects = nil
			return samples, false
		}
		samples[side] = b.programs[side].sampleOf(o.Sample, gate.Timing)
	}
	return samples, len(samples[0].values) > 0 && len(samples[1].values) > 0
}

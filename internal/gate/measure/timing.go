package measure

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/dodbench/internal/cli/progress"
	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/results/stats"
)

const (
	// screeningP is lenient: a suspect costs only time, and one that is missed is lost.
	screeningP = 0.3
	// A benchmark is screened again while its noise could hide this many times its threshold.
	hiddenThresholds = 4
	mostScreenings   = 3
	// Suspects are timed again in batches, while their verdict is in doubt. One
	// batch can reach a p-value of 10⁻¹¹, and so any correction.
	batchSamples = 20
	mostBatches  = 4
	// A corrected p-value below certainP needs no more samples, and one above hopelessP is not worth them.
	certainP  = 1e-4
	hopelessP = 0.5
)

// time screens every benchmark, and times the suspects again on fresh samples.
func (m *comparison) time(ctx context.Context) error {
	all := slices.DeleteFunc(slices.Clone(m.benchmarks), func(b *benchmark) bool { return b.ops == 0 })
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
		if b := find(benchmarks, row); judged && b != nil && b.ops > 0 && condition(row) && !slices.Contains(chosen, b) {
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

// isUnclear reports whether a timing is no suspect, and yet not significantly
// better than a large regression would be.
func isUnclear(row *gate.Row) bool {
	large := hiddenThresholds * max(row.Threshold, 0.01)
	regressed := slices.Clone(row.Old.Values)
	for i := range regressed {
		regressed[i] += towardWorse(row) * large * math.Abs(regressed[i])
	}
	return !isSuspect(row) && row.Old.Median != 0 && (isPast(row, large) || stats.UTest(regressed, row.New.Values) >= 1-stats.Confidence)
}

func isInDoubt(row *gate.Row) bool {
	return isPast(row, row.Threshold) && row.P < hopelessP && row.CorrectedP >= certainP
}

// sample takes rounds of one process for each benchmark and side. A round
// shuffles the benchmarks, and runs the sides of each back to back in random
// order, so that they share the machine's mood.
func (m *comparison) sample(ctx context.Context, phase string, benchmarks []*benchmark, rounds int, into pair[*record]) error {
	meter := progress.New(m.Progress, time.Duration(rounds*len(benchmarks)))
	defer meter.Close()
	taken := make([][]pair[sample], len(benchmarks))
	for range rounds {
		if err := rewriteBinaries(benchmarks); err != nil {
			return err
		}
		for _, i := range rand.Perm(len(benchmarks)) {
			if samples, ok := benchmarks[i].timeOnce(ctx, into); ok {
				taken[i] = append(taken[i], samples)
			}
			if ctx.Err() != nil {
				return ctx.Err()
			}
			meter.Step(phase, 1)
		}
	}
	for i, b := range benchmarks {
		for _, samples := range taken[i] {
			for side, s := range samples {
				if b.ops > 0 {
					into[side].add(series{results.Clock, b.pkg, b.name}, s)
				}
			}
		}
	}
	return nil
}

// rewriteBinaries gives every program a new file, so that no two samples of a benchmark share one.
func rewriteBinaries(benchmarks []*benchmark) error {
	var programs []*program
	for _, b := range benchmarks {
		for _, p := range b.programs {
			if !slices.Contains(programs, p) {
				programs = append(programs, p)
			}
		}
	}
	for _, i := range rand.Perm(len(programs)) {
		if err := programs[i].rewrite(); err != nil {
			return fmt.Errorf("copying the benchmarks of %s: %w", programs[i].ImportPath, err)
		}
	}
	return nil
}

// timeOnce records a failure, after which the benchmark is timed no more.
func (b *benchmark) timeOnce(ctx context.Context, failures pair[*record]) (samples pair[sample], ok bool) {
	for _, side := range rand.Perm(len(b.programs)) {
		if b.ops == 0 {
			break
		}
		p := b.programs[side]
		r, err := p.runNative(ctx, b.name, times(b.ops), nil)
		if err != nil {
			failures[side].fail(b.pkg, failure{b.name, err})
			b.ops = 0
			break
		}
		samples[side] = r.sample(p.GoVersion, func(unit string) bool { return !r.isCount(unit) })
	}
	return samples, b.ops > 0 && len(samples[0].values) > 0 && len(samples[1].values) > 0
}

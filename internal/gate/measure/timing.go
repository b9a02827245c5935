package measure

import (
	"context"
	"math"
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
	// certainP is strict, since a timing is looked at several times. It is for the corrected p-value.
	certainP = 1e-3

	leastConfirmingRounds = 8
	mostRounds            = 256
	mostRoundsFromStart   = 32 // each takes seconds
)

// A stage is a series of rounds that ends for each benchmark when it no longer wants more.
type stage struct {
	phase       string
	round       timer.Round
	first, most int // rounds
	into        pair[*record]
	wantsMore   func(*gate.Row) bool
}

// time screens every benchmark, and times the suspects again on fresh samples.
func (m *comparison) time(ctx context.Context) error {
	all := slices.DeleteFunc(slices.Clone(m.benchmarks), func(b *benchmark) bool { return !b.isTimed() })
	short := timer.Round{SampleTime: m.SampleTime, Timeout: m.Timeout}
	if err := m.run(ctx, all, stage{"timing", short, m.Samples, mostRounds, m.screening, isUnclear}); err != nil {
		return err
	}
	suspects, err := m.having(all, isSuspect)
	if err != nil {
		return err
	}
	confirming := stage{"timing the suspects again", short, max(leastConfirmingRounds, m.Samples), mostRounds, m.confirmation, isInDoubt}
	if err := m.run(ctx, suspects, confirming); err != nil {
		return err
	}
	uneven, err := m.withRareWork(ctx, all)
	if err != nil {
		return err
	}
	for _, b := range uneven {
		for _, r := range m.confirmation {
			r.drop(series{results.Clock, b.pkg, b.name})
		}
	}
	whole := timer.Round{SampleTime: m.Second, Timeout: m.Timeout, FromStart: true}
	return m.run(ctx, uneven, stage{"timing whole seconds", whole, leastConfirmingRounds, mostRoundsFromStart, m.confirmation, isInDoubt})
}

// withRareWork returns the benchmarks whose whole second belies their short turns. Those
// may have missed rare work, or have met it on one side only.
func (m *comparison) withRareWork(ctx context.Context, benchmarks []*benchmark) (uneven []*benchmark, err error) {
	const farApart = 1.25
	report, err := m.judge(m.screening)
	if err != nil {
		return nil, err
	}
	for i := range report.Rows {
		row := &report.Rows[i]
		b := find(benchmarks, row)
		if b == nil || row.Unit != unitTime || row.Verdict == gate.Ignored {
			continue
		}
		if row.Verdict == gate.Regressed && row.Ratio() > farApart*b.second.ratio() && b.second.ratio() < 1+row.Tolerance() ||
			row.Verdict != gate.Regressed && m.seemsSlower(ctx, b) {
			uneven = append(uneven, b)
		}
	}
	return uneven, ctx.Err()
}

// run takes batches of rounds. Each adds half of the rounds so far, so that a timing is looked at only a few times.
func (m *comparison) run(ctx context.Context, benchmarks []*benchmark, s stage) (err error) {
	for done, batch := 0, s.first; batch > 0 && len(benchmarks) > 0 && err == nil; batch = min(max(s.first, done/2), s.most-done) {
		if err = m.sample(ctx, benchmarks, s, done, batch); err == nil {
			done += batch
			benchmarks, err = m.having(benchmarks, func(row *gate.Row) bool { return s.wantsMore(row) && !isHopeless(row, s.most) })
		}
	}
	return err
}

// having returns the benchmarks of which a tested timing meets a condition.
func (m *comparison) having(benchmarks []*benchmark, condition func(*gate.Row) bool) (chosen []*benchmark, err error) {
	report, err := m.judge(m.screening)
	if err != nil {
		return nil, err
	}
	for i := range report.Rows {
		row := &report.Rows[i]
		b, tested := find(benchmarks, row), row.CorrectedP > 0
		if tested && b != nil && b.isTimed() && condition(row) && !slices.Contains(chosen, b) {
			chosen = append(chosen, b)
		}
	}
	return chosen, nil
}

func isSuspect(row *gate.Row) bool { return row.Worsening() > row.Threshold && row.P < screeningP }

// isUnclear reports whether a timing is no suspect, and yet may be past its threshold.
func isUnclear(row *gate.Row) bool { return !isSuspect(row) && !isClearlyFine(row) }

// isClearlyFine reports whether the whole interval is within the threshold. For a change just
// under it, it is enough that the interval has become narrow.
func isClearlyFine(row *gate.Row) bool {
	if row.Rounds == nil {
		return row.Verdict != gate.NotJudged
	}
	_, worst := row.Bounds()
	narrow := worst-row.Worsening() <= (row.Tolerance()-row.Threshold)/2
	return worst <= row.Threshold || narrow && row.Worsening() <= row.Threshold
}

func isInDoubt(row *gate.Row) bool {
	if row.Verdict != gate.Regressed {
		return !isClearlyFine(row)
	}
	if row.Rounds == nil {
		return row.CorrectedP >= certainP
	}
	best, _ := row.Bounds()
	return row.CorrectedP >= certainP || best < row.Threshold/2
}

// isHopeless reports whether the most rounds would leave an interval far too wide for any verdict.
func isHopeless(row *gate.Row, most int) bool {
	const roundsToTell = 32
	if row.Rounds == nil || row.Rounds.Rounds < roundsToTell {
		return false
	}
	best, worst := row.Bounds()
	reach := (worst - best) / 2 * math.Sqrt(float64(row.Rounds.Rounds)/float64(most))
	return reach > 2*row.Tolerance() && reach > 2*math.Abs(row.Worsening())
}

// sample takes rounds of the timer. A round shuffles the benchmarks, and the two sides of each take turns.
func (m *comparison) sample(ctx context.Context, benchmarks []*benchmark, s stage, done, rounds int) error {
	meter := progress.New(m.Progress, time.Duration(rounds*len(benchmarks)))
	defer meter.Close()
	for i := range rounds {
		s.round.Number = done + i
		for _, at := range rand.Perm(len(benchmarks)) {
			b := benchmarks[at]
			printed, ok := b.timeOnce(ctx, s.round, s.into)
			if ctx.Err() != nil {
				return ctx.Err()
			}
			for side, p := range b.programs {
				if ok {
					s.into[side].add(series{results.Clock, b.pkg, b.name}, p.sampleOf(printed[side], gate.Timing))
				}
			}
			meter.Step(s.phase, 1)
		}
	}
	return nil
}

// wantTimed makes a benchmark one of those that are timed.
func (b *benchmark) wantTimed() {
	for _, p := range b.programs {
		b.subjects = append(b.subjects, &timer.Subject{
			Program: p.Program, Bench: b.name, Period: p.config.period(b.pkg, b.name),
			Args: append([]string{"-test.benchmem"}, p.config.args(b.pkg, b.name)...),
		})
	}
}

func (b *benchmark) isTimed() bool { return b.subjects != nil }

// timeOnce records a failure, after which the benchmark is timed no more.
func (b *benchmark) timeOnce(ctx context.Context, round timer.Round, failures pair[*record]) (printed pair[timer.Sample], ok bool) {
	for side, o := range round.Take(ctx, b.subjects) {
		if printed[side] = o.Sample; o.Err != nil {
			failures[side].fail(b.pkg, failure{b.name, o.Err})
			b.subjects = nil
		}
	}
	return printed, b.isTimed()
}

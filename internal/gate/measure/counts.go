package measure

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/dodbench/internal/cli/progress"
	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/instrument/callgrind"
	"example.com/dodbench/internal/instrument/timer"
	"example.com/dodbench/internal/results"
)

// A tally is the counts of one benchmark by one instrument, a variant each.
type tally struct {
	*benchmark
	instrument string
	window     window
	packing    int // of all its counts
	counts     pair[[]count]
	errs       pair[error]
}

func (t *tally) err() error { return errors.Join(t.errs[:]...) }

// countPackage is done with one package before the next, because its builds take much memory.
func (m *comparison) countPackage(ctx context.Context, programs pair[*program]) (err error) {
	defer func() { err = errors.Join(err, programs[0].release(), programs[1].release()) }()
	benchmarks := m.addBenchmarks(programs)
	report, err := m.count(ctx, benchmarks)
	if err != nil {
		return err
	}
	return m.explain(ctx, benchmarks, report)
}

// count records all counts of some benchmarks, and returns the verdict on them.
func (m *comparison) count(ctx context.Context, benchmarks []*benchmark) (*gate.Report, error) {
	var tallies []*tally
	for _, b := range benchmarks {
		for _, instrument := range m.instruments(b) {
			b.tallies = append(b.tallies, &tally{benchmark: b, instrument: instrument})
		}
		tallies = append(tallies, b.tallies...)
	}
	if err := m.each(ctx, "counting", tallies, func(t *tally) { t.begin(ctx, m.SampleTime) }); err != nil {
		return nil, err
	}
	for _, recount := range []func(context.Context, []*benchmark) error{m.ruleOutHoles, m.settle, m.ruleOutPlacement} {
		if err := recount(ctx, benchmarks); err != nil {
			return nil, err
		}
	}
	for _, t := range tallies {
		t.record(m.counts)
		if t.instrument == results.Clock && t.err() == nil && m.compares(t.benchmark) {
			t.wantTimed()
		}
	}
	return m.judgeCounts(benchmarks)
}

// compares reports whether a benchmark gets a verdict. Any other needs only to be in the results.
func (m *comparison) compares(b *benchmark) bool {
	return b.programs[0] != nil && b.programs[1] != nil && !m.options.Settings.Ignores(b.pkg, b.name)
}

func (m *comparison) instruments(b *benchmark) []string {
	switch {
	case !m.compares(b):
		return []string{results.Clock}
	case callgrind.Installed() != nil:
		return []string{results.Clock, results.Simulated}
	}
	return []string{results.Clock, results.Simulated, results.Callgrind}
}

// each does some work on every tally, on all cores. It fails only if ctx is done.
func (m *comparison) each(ctx context.Context, phase string, tallies []*tally, work func(*tally)) error {
	meter := progress.New(m.Progress, time.Duration(len(tallies)))
	defer meter.Close()
	var workers errgroup.Group
	workers.SetLimit(m.Parallel)
	for _, t := range tallies {
		workers.Go(func() error {
			if ctx.Err() == nil {
				work(t)
			}
			if ctx.Err() == nil {
				meter.Step(fmt.Sprintf("%s in %s", phase, t.pkg), 1)
			}
			return ctx.Err()
		})
	}
	return workers.Wait()
}

// begin takes the first counts. Each side chooses its ops, and if they differ,
// both do the fewer: those are short on the slower side too.
func (t *tally) begin(ctx context.Context, sampleTime time.Duration) {
	var chosen []window
	for side, p := range t.programs {
		switch {
		case p == nil:
		case t.instrument == results.Clock:
			var r timer.Sample
			r, t.errs[side] = p.runNative(ctx, t.name, sampleTime.String(), nil)
			chosen = append(chosen, window{ops: r.Ops})
		default:
			t.counts[side] = make([]count, 1)
			t.counts[side][0], t.errs[side] = p.count(ctx, countKey{instrument: t.instrument, bench: t.name})
			chosen = append(chosen, t.counts[side][0].window)
		}
		if t.err() != nil {
			return
		}
	}
	t.window = slices.MinFunc(chosen, func(a, b window) int { return a.warmUp + a.ops - b.warmUp - b.ops })
	if t.instrument == results.Clock || chosen[0] != chosen[1] {
		t.counts = pair[[]count]{}
		t.extend(ctx, 1)
	}
}

// extend takes variants until each side has that many.
func (t *tally) extend(ctx context.Context, variants int) {
	for side, p := range t.programs {
		for p != nil && t.err() == nil && len(t.counts[side]) < variants {
			var c count
			c, t.errs[side] = p.count(ctx, countKey{instrument: t.instrument, bench: t.name, window: t.window, variant: len(t.counts[side]), packing: t.packing})
			t.counts[side] = append(t.counts[side], c)
		}
	}
}

// record adds the counts. A benchmark that fails natively has failed; one that
// only an instrument cannot run is left to the others.
func (t *tally) record(records pair[*record]) {
	for side, r := range records {
		switch {
		case t.err() == nil:
			for _, c := range t.counts[side] {
				r.add(series{t.instrument, t.pkg, t.name}, c.sample)
			}
		case t.instrument == results.Clock && t.errs[side] != nil:
			r.fail(t.pkg, failure{t.name, t.errs[side]})
		}
	}
}

func (b *benchmark) tally(instrument string) *tally {
	if b != nil {
		if at := slices.IndexFunc(b.tallies, func(t *tally) bool { return t.instrument == instrument }); at >= 0 {
			return b.tallies[at]
		}
	}
	return nil
}

// talliesOf returns the tallies behind the rows that meet a condition, and those rows of each.
func talliesOf(benchmarks []*benchmark, report *gate.Report, condition func(*gate.Row) bool) (tallies []*tally, rows map[*tally][]*gate.Row) {
	rows = map[*tally][]*gate.Row{}
	for i := range report.Rows {
		row := &report.Rows[i]
		if t := find(benchmarks, row).tally(row.Instrument); t != nil && condition(row) {
			if rows[t] = append(rows[t], row); len(rows[t]) == 1 {
				tallies = append(tallies, t)
			}
		}
	}
	return tallies, rows
}

// judgeCounts gives the verdict on the counts of some benchmarks so far.
func (m *comparison) judgeCounts(benchmarks []*benchmark) (*gate.Report, error) {
	records := pair[*record]{newRecord(m.counts[0].name), newRecord(m.counts[1].name)}
	for _, b := range benchmarks {
		for _, t := range b.tallies {
			t.record(records)
		}
	}
	return m.judge(records)
}

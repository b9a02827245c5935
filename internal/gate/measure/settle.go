package measure

import (
	"context"
	"maps"
	"slices"

	"example.com/dodbench/internal/gate"
)

const (
	// fewVariants can settle a count that hardly varies. Any other is taken in all placements.
	fewVariants = 3
	// clearGap is how many times their own spread the sides must be apart to leave no doubt.
	clearGap = 4
)

// settle counts what seems changed again, in variants that differ as an unrelated edit could make them.
func (m *comparison) settle(ctx context.Context, benchmarks []*benchmark) error {
	stages := []struct {
		wants func(*gate.Row, *tally) bool
		work  func(*tally)
	}{
		{func(_ *gate.Row, t *tally) bool { return t.usesCache() }, func(t *tally) { t.recountBase(ctx) }},
		{isSuspectCount, func(t *tally) { t.vary(ctx, fewVariants) }},
		{isDoubtfulCount, func(t *tally) { t.vary(ctx, gate.Placements) }},
	}
	for _, stage := range stages {
		report, err := m.judgeCounts(benchmarks)
		if err != nil {
			return err
		}
		tallies, _ := talliesOf(benchmarks, report, func(row *gate.Row) bool {
			judged := row.Verdict != gate.Ignored && (row.Verdict != gate.Shown || len(row.New.Values) > 1)
			return judged && row.IsPastLimit() && stage.wants(row, find(benchmarks, row).tally(row.Instrument))
		})
		if err := m.each(ctx, "counting the suspects again", tallies, stage.work); err != nil {
			return err
		}
	}
	return nil
}

// isSuspectCount includes a fall in misses, which placement causes as often as a rise.
func isSuspectCount(row *gate.Row, _ *tally) bool {
	return row.Worsening() > 0 || gate.IsMisses(row.Unit)
}

// isDoubtfulCount is true of all misses: a few placements can agree and the rest not.
func isDoubtfulCount(row *gate.Row, _ *tally) bool {
	oldLo, oldHi := slices.Min(row.Old.Values), slices.Max(row.Old.Values)
	newLo, newHi := slices.Min(row.New.Values), slices.Max(row.New.Values)
	gap, spread := max(newLo-oldHi, oldLo-newHi), max(oldHi-oldLo, newHi-newLo)
	return gate.IsMisses(row.Unit) || gap < clearGap*spread
}

func (t *tally) usesCache() bool { return t.counts[0][0].stored }

func (t *tally) recountBase(ctx context.Context) {
	base := t.programs[0]
	base.mu.Lock()
	maps.DeleteFunc(base.counts, func(key countKey, c count) bool {
		return c.stored && key.bench == t.name && key.instrument == t.instrument
	})
	base.mu.Unlock()
	t.counts[0] = nil
	t.extend(ctx, 1)
}

// vary replaces the first count with that many variants. If they fail, it stands.
func (t *tally) vary(ctx context.Context, variants int) {
	varied := *t
	if !t.varied {
		varied.counts, varied.varied = pair[[]count]{}, true
	}
	if varied.extend(ctx, variants); varied.err() == nil {
		*t = varied
	}
}

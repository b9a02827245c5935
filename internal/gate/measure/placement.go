package measure

import (
	"context"
	"math"
	"sync"

	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/instrument/cachesim"
)

const movedByPlacement = "heap placement alone can move it as much"

// ruleOutPlacement counts the misses that still seem changed on packed heaps, where
// it does not matter what else the set-up allocates. A change that is gone
// there is only shown. If those counts fail, the verdict stands.
func (m *comparison) ruleOutPlacement(ctx context.Context, benchmarks []*benchmark) error {
	report, err := m.judgeCounts(benchmarks)
	if err != nil {
		return err
	}
	changed, rows := talliesOf(benchmarks, report, func(row *gate.Row) bool {
		return isMisses(row.Unit) && (row.Verdict == gate.Regressed || row.Verdict == gate.Improved)
	})
	var mu sync.Mutex
	return m.each(ctx, "counting on other heaps", changed, func(t *tally) {
		means, err := t.packed(ctx)
		mu.Lock()
		defer mu.Unlock()
		for _, row := range rows[t] {
			if err != nil || !isGone(row, means[0][row.Unit], means[1][row.Unit]) {
				continue
			}
			m.options.Unsteady[row.Measurement] = movedByPlacement
			// As one more sample, the mean shows the same to a judge of the saved results.
			for side, counts := range t.counts {
				mean := counts[0]
				mean.values = []value{exact(row.Unit, means[side][row.Unit])}
				t.counts[side] = append(counts, mean)
			}
		}
	})
}

// packed returns each side's mean over all packings, by unit.
func (t *tally) packed(ctx context.Context) (means pair[map[string]float64], err error) {
	for side, p := range t.programs {
		means[side] = map[string]float64{}
		for packing := 1; packing <= cachesim.Packings; packing++ {
			c, err := p.count(ctx, countKey{instrument: t.instrument, bench: t.name, window: t.window, packing: packing})
			if err != nil {
				return means, err
			}
			for _, v := range c.values {
				means[side][v.unit] += v.number / cachesim.Packings
			}
		}
	}
	return means, nil
}

// isGone reports whether what is left of a row's change is within its limits, and the lesser part of it.
func isGone(row *gate.Row, older, newer float64) bool {
	change := row.New.Median - row.Old.Median
	left := (newer - older) * math.Copysign(1, change)
	return left < max(row.Threshold*older, row.Floor) && left < math.Abs(change)/2
}

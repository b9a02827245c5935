package measure

import (
	"context"
	"fmt"
	"strings"

	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/instrument/callgrind"
	"example.com/dodbench/internal/testbin"
)

// ruleOutHoles moves to a packed heap the benchmarks that allocate and whose
// instructions seem changed. The allocator must find and clear the memory that a
// set-up has freed, while new memory is zero already. With nothing freed, its
// instructions depend on the ops alone, so they can stay in the count.
func (m *comparison) ruleOutHoles(ctx context.Context, benchmarks []*benchmark) error {
	report, err := m.judgeCounts(benchmarks)
	if err != nil {
		return err
	}
	changed, _ := talliesOf(benchmarks, report, func(row *gate.Row) bool {
		return row.Allocates && (row.Unit == cachesim.UnitInstructions || row.Unit == callgrind.UnitInstructions) &&
			(row.Verdict == gate.Regressed || row.Verdict == gate.Improved)
	})
	return m.each(ctx, "counting on a packed heap", changed, func(t *tally) { t.pack(ctx) })
}

// pack takes the counts again on a packed heap, and all later ones there too.
// The old ones stand if that fails, or if it would leave out work of the ops.
func (t *tally) pack(ctx context.Context) {
	for _, p := range t.programs {
		if collects, err := p.opsCollect(ctx, t.name, t.window); collects || err != nil {
			return
		}
	}
	packed := tally{benchmark: t.benchmark, instrument: t.instrument, window: t.window, packing: 1}
	if packed.extend(ctx, 1); packed.err() == nil {
		t.counts, t.packing = packed.counts, packed.packing
	}
}

// opsCollect reports whether the ops of a window call runtime.GC: then a run with
// them has more such collections than one without.
func (p *program) opsCollect(ctx context.Context, bench string, w window) (bool, error) {
	const least = 2 // with one op, a function that loops to b.N is called once less
	env := append([]string{testbin.Debug("gctrace=1")}, withoutCollector...)
	var forced [2]int
	for i, ops := range []int{least, least + w.warmUp + w.ops} {
		output, err := p.execute(ctx, bench, env, testbin.Ops(ops))
		if err != nil {
			return false, err
		}
		forced[i] = strings.Count(output, "(forced)")
	}
	if forced[0] == 0 { // package testing collects before each call of a benchmark
		return false, fmt.Errorf("the gctrace of %s does not mark collections as forced", p.GoVersion)
	}
	return forced[1] > forced[0], nil
}

package measure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/google/pprof/profile"

	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/instrument/callgrind"
	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/report/layout"
	"example.com/dodbench/internal/results"
)

// subjects holds the units that a profile can explain, and their names in a sentence.
var subjects = map[string]string{
	cachesim.UnitL1: "misses", cachesim.UnitL2: "L2 misses", cachesim.UnitLL: "last-level misses",
	cachesim.UnitInstructions: "instructions", callgrind.UnitInstructions: "native instructions",
	unitAllocs: "allocations", unitBytes: "allocated bytes",
}

// explain profiles both sides of the counts that regressed, and keeps where they grew.
func (m *comparison) explain(ctx context.Context, benchmarks []*benchmark, report *gate.Report) error {
	regressed, rows := talliesOf(benchmarks, report, func(row *gate.Row) bool { return row.Verdict == gate.Regressed && subjects[row.Unit] != "" })
	var mu sync.Mutex
	return m.each(ctx, "finding the causes", regressed, func(t *tally) {
		older, err1 := t.profile(ctx, 0)
		newer, err2 := t.profile(ctx, 1)
		var changes []string
		if slices.ContainsFunc(rows[t], isOfMisses) {
			changes = t.changesOfLayout(ctx)
		}
		mu.Lock()
		defer mu.Unlock()
		for _, row := range rows[t] {
			why := subjects[row.Unit] + " per op " + growth(row)
			// The verdict stands without a profile.
			if where := blame(older[row.Unit], newer[row.Unit]); where != "" && errors.Join(err1, err2) == nil {
				why += ", " + where
			}
			if isOfMisses(row) {
				why = strings.Join(append([]string{why}, changes...), "; ")
			}
			m.whys[row.Measurement] = why
		}
	})
}

func isOfMisses(row *gate.Row) bool {
	return row.Unit == cachesim.UnitL1 || row.Unit == cachesim.UnitL2 || row.Unit == cachesim.UnitLL
}

// changesOfLayout says what has become of the types whose misses rose. It takes runs of its
// own, so that the lines are known even if the types cannot be.
func (t *tally) changesOfLayout(ctx context.Context) []string {
	var sides pair[layout.Benchmark]
	for side, p := range t.programs {
		simulator, err := p.builtFor(ctx, results.Simulated)
		if err != nil {
			return nil
		}
		request := p.request(t.key(0))
		request.Profile, request.Types, request.ShortStacks = true, true, true
		counts, err := simulator.Count(ctx, request)
		if err != nil {
			return nil
		}
		sides[side] = layout.Describe(counts.Detail.(cachesim.Result))
	}
	return layout.Differences(sides[0], sides[1], cachesim.DefaultGeometry().Line)
}

func growth(row *gate.Row) string {
	if math.IsInf(row.Change(), 0) {
		return "from 0 to " + human.Number(row.New.Median)
	}
	return "+" + human.Exact(human.Round(100*row.Change(), 2)) + "%"
}

// profile returns the costs of one side, by unit.
func (t *tally) profile(ctx context.Context, side int) (map[string][]cost, error) {
	switch p := t.programs[side]; t.instrument {
	case results.Callgrind:
		return map[string][]cost{callgrind.UnitInstructions: byFunction(t.counts[side][0].functions)}, nil
	case results.Simulated:
		return p.profileSimulated(ctx, t.key(0))
	default:
		return p.profileAllocations(ctx, t.name, t.window.ops)
	}
}

func byFunction(functions map[string]float64) (costs []cost) {
	for function, amount := range functions {
		costs = append(costs, cost{function: function, amount: amount})
	}
	return costs
}

func (p *program) profileSimulated(ctx context.Context, key countKey) (map[string][]cost, error) {
	simulator, err := p.builtFor(ctx, results.Simulated)
	if err != nil {
		return nil, err
	}
	request := p.request(key)
	request.Profile, request.Functions = true, true
	counts, err := simulator.Count(ctx, request)
	r, _ := counts.Detail.(cachesim.Result)
	costs := map[string][]cost{cachesim.UnitInstructions: byFunction(r.Functions)}
	source := p.source()
	for _, line := range r.Lines {
		for unit, amount := range map[string]float64{cachesim.UnitL1: line.L1, cachesim.UnitL2: line.L2, cachesim.UnitLL: line.LL} {
			costs[unit] = append(costs[unit], source.cost(line.Function, line.File, line.Line, line.Via, amount))
		}
	}
	return costs, err
}

// profileAllocations covers the set-up too, which is the same on both sides or else small beside the ops.
func (p *program) profileAllocations(ctx context.Context, bench string, ops int) (map[string][]cost, error) {
	const mostOps = 1000 // every allocation is recorded, which is slow
	file, err := os.CreateTemp(p.Scratch.Path, "allocations")
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it is only read, and goes with the side
	if _, err := p.runNative(ctx, bench, times(min(ops, mostOps)), nil, "-test.memprofilerate=1", "-test.memprofile="+file.Name()); err != nil {
		return nil, err
	}
	allocations, err := profile.Parse(file)
	if err != nil {
		return nil, fmt.Errorf("reading the profile of allocations: %w", err)
	}
	costs, source := map[string][]cost{}, p.source()
	for _, s := range allocations.Sample {
		var stack []profile.Line
		for _, location := range s.Location {
			stack = append(stack, location.Line...)
		}
		own := slices.IndexFunc(stack, func(l profile.Line) bool { return strings.HasPrefix(l.Function.Filename, source.prefix) })
		for i, kind := range allocations.SampleType {
			if unit := map[string]string{"alloc_objects": unitAllocs, "alloc_space": unitBytes}[kind.Type]; unit != "" && own >= 0 {
				at, callee := stack[own], ""
				if own > 0 {
					callee = stack[own-1].Function.Name
				}
				costs[unit] = append(costs[unit], source.cost(at.Function.Name, at.Function.Filename, int(at.Line), callee, float64(s.Value[i])))
			}
		}
	}
	return costs, nil
}

// source returns the program's module, as a binary built with -trimpath names its files.
func (p *program) source() *source {
	return &source{prefix: cmp.Or(p.ModulePath(), p.ImportPath) + "/", dir: p.ModuleDir, lines: map[string][]string{}}
}

package measure

import (
	"context"
	"maps"
	"slices"

	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/instrument"
	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/instrument/callgrind"
	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/results"
)

// A window is the ops that a count covers. The zero value lets the instrument choose.
type window struct{ warmUp, ops int }

// A count is what an instrument saw of one benchmark.
type count struct {
	sample
	window
	functions map[string]float64 // instructions per op, if the instrument tells
	stored    bool               // it comes from the cache
}

// A countKey is a request for a count. Variant 0 is the usual one, and the
// others differ in what an unrelated edit could change too.
type countKey struct {
	instrument, bench string
	window
	variant int
	packing int  // as in an instrument.Request
	whole   bool // the window is a whole second
}

// The units that package testing reports.
const (
	unitTime   = "ns/op"
	unitAllocs = "allocs/op"
	unitBytes  = "B/op"
)

var exactAndLower = results.Unit{Better: results.Lower, Exact: true}

func (p *program) count(ctx context.Context, key countKey) (count, error) {
	if key.instrument == results.Clock {
		return p.countAllocations(ctx, key)
	}
	p.mu.Lock()
	c, known := p.counts[key]
	p.mu.Unlock()
	if known {
		return c, nil
	}
	c, err := p.countAnew(ctx, key)
	if err == nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.counts[key] = c
	}
	return c, err
}

// Forget makes the next comparison take again all counts that could come out otherwise.
func (s *Side) Forget() {
	for _, p := range s.programs {
		maps.DeleteFunc(p.counts, func(key countKey, _ count) bool { return key.instrument != results.Simulated })
	}
}

// withoutCollector keeps pools from being emptied at times that the set-up decides.
var withoutCollector = []string{"GOGC=off", "GOMEMLIMIT=2GiB"}

// countAllocations runs natively, on all cores. Package testing drops the
// fraction of an average, but over the same ops one more allocation in each is
// always one more in the result.
func (p *program) countAllocations(ctx context.Context, key countKey) (count, error) {
	r, err := p.runNative(ctx, key.bench, times(key.ops), withoutCollector, "-test.benchmem")
	if err != nil {
		return count{}, err
	}
	return count{window: key.window, sample: p.sampleOf(r, gate.Count)}, nil
}

// request returns what an instrument is asked.
func (p *program) request(key countKey) instrument.Request {
	r := instrument.Request{
		Bench: key.bench, Args: p.config.args(p.ImportPath, key.bench), Timeout: p.config.Timeout,
		Geometry: cachesim.DefaultGeometry(), Ops: key.ops, WarmUpOps: key.warmUp,
		NoCollector: true, Seed: uint64(key.variant), Packing: key.packing,
		OnlyInstructions: key.instrument == results.Callgrind, // its misses vary with the scheduler
	}
	if key.whole {
		const longer = 10 // a second takes an instrument minutes, on a slow machine
		r.Timeout *= longer
	}
	return r
}

func isInstructions(unit string) bool {
	return unit == cachesim.UnitInstructions || unit == callgrind.UnitInstructions
}

// judgedUnits are those of an instrument's that the gate keeps.
var judgedUnits = []string{cachesim.UnitInstructions, callgrind.UnitInstructions, cachesim.UnitL1, cachesim.UnitL2, cachesim.UnitLL}

func (p *program) countAnew(ctx context.Context, key countKey) (count, error) {
	built, err := p.builtFor(ctx, key.instrument)
	if err != nil {
		return count{}, err
	}
	r, err := built.Count(ctx, p.request(key))
	if err != nil {
		return count{}, err
	}
	s := sample{header: built.Header(cachesim.DefaultGeometry()), ops: r.Ops}
	for _, unit := range judgedUnits {
		if slices.ContainsFunc(r.Values, func(v instrument.Value) bool { return v.Unit == unit }) {
			s.values = append(s.values, exact(unit, r.PerOp(unit)))
		}
	}
	return count{sample: s, window: window{r.WarmUpOps, r.Ops}, functions: r.Functions}, nil
}

func exact(unit string, number float64) value {
	const digits = 8
	return value{unit, exactAndLower, human.Round(number, digits)}
}

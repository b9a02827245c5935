package cachesim

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/dodbench/internal/instrument/cachesim/model"
	"example.com/dodbench/internal/testbin/gotool"
)

// A Request asks for the simulation of one benchmark.
type Request struct {
	Bench    string        // its full name, such as "BenchmarkSum/n=1024"
	Args     []string      // further flags for the test binary
	Geometry Geometry      // the zero value means DefaultGeometry
	Timeout  time.Duration // in real time; 0 means no limit

	// Neither of these changes a count. Each makes the run several times slower.
	Profile bool // fill in Result.Lines and Result.Samples
	Curve   bool // fill in Result.Curve
	// Functions, with Profile, fills in Result.Functions, and is slower still.
	Functions bool

	Record int // fill in Result.Accesses with up to about this many; as slow as Profile

	// Ops, if set, is how many ops to measure, after WarmUpOps of them and at
	// least 1. Counts of ops that differ compare best over the same ones.
	Ops, WarmUpOps uint64
	// NoCollector turns off the heap profiler, and the garbage collector until the heap
	// nears 2 GiB. When they run depends on all that was allocated before, the set-up included.
	NoCollector bool
	// Seed, if set, chooses another random source, and so other hashes in maps.
	Seed uint64
	// Packing, from 1 to Packings and with NoCollector, gives a heap without holes,
	// in which small objects start at one of their possible places in a line.
	Packing int
}

// Run simulates one benchmark in a fresh instance of the program. An error
// begins with the benchmark's name, and gives the cause and what to try.
func (p *Program) Run(ctx context.Context, req Request) (Result, error) {
	result, err := p.run(ctx, req)
	if err != nil {
		return Result{}, fmt.Errorf("%s: %w", req.Bench, err)
	}
	return result, nil
}

func (p *Program) run(ctx context.Context, req Request) (Result, error) {
	if req.Geometry == (Geometry{}) {
		req.Geometry = DefaultGeometry()
	}
	if err := req.Geometry.Validate(); err != nil {
		return Result{}, err
	}
	m := newMeter(req, len(p.traced.Sites))
	if req.Curve {
		m.machine.Curve = model.NewCurve(req.Geometry.Line)
	}
	if m.tape.limit = req.Record; req.Profile || req.Record > 0 {
		var err error
		if m.symbols, err = p.loadSymbols(ctx); err != nil {
			return Result{}, err
		}
	}
	g := &guest{target: req.Bench, meter: m, timeout: req.Timeout, noCollector: req.NoCollector, seed: req.Seed, heap: packedHeap{packing: req.Packing}}
	if err := p.execute(ctx, g, gotool.ExactPattern(req.Bench), req.Args); err != nil {
		return Result{}, err
	}
	found := false
	for _, b := range g.finished {
		if b.Err != nil && strings.HasPrefix(req.Bench+"/", b.Name+"/") {
			return Result{}, b.Err // its own, or a parent's
		}
		found = found || b.Name == req.Bench
	}
	switch {
	case !found:
		return Result{}, fmt.Errorf("%w that name in %s; give the full name of one without sub-benchmarks", ErrNoMatch, p.Package.ImportPath)
	case !m.done:
		return Result{}, errors.New("the benchmark ended before its measurement did\nLet b.Loop run until it returns false")
	}
	return newResult(req, m), nil
}

// A Benchmark is an entry of a List.
type Benchmark struct {
	Name string
	Err  error // why it cannot be simulated, if a single op showed that
}

// List returns the benchmarks that pattern selects, as the -bench flag of go
// test does and in the same order. Sub-benchmarks are known only by running
// their parents, so each benchmark runs for one op, within the timeout.
func (p *Program) List(ctx context.Context, pattern string, args []string, timeout time.Duration) ([]Benchmark, error) {
	var all []Benchmark
	for {
		var seen []string
		for _, b := range all {
			seen = append(seen, gotool.ExactPattern(b.Name))
		}
		g := &guest{timeout: timeout}
		err := p.execute(ctx, g, pattern, append([]string{"-test.skip=" + strings.Join(seen, "|")}, args...))
		all = append(all, g.finished...)
		if err == nil || ctx.Err() != nil || len(g.running) == 0 {
			return all, err
		}
		// One benchmark took the guest down. Go on after it, in a new one.
		name := g.running[len(g.running)-1].name
		if slices.ContainsFunc(all, func(b Benchmark) bool { return b.Name == name }) {
			return all, err
		}
		all = append(all, Benchmark{name, err})
	}
}

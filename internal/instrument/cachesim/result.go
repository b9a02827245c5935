package cachesim

import (
	"errors"
	"fmt"
	"strings"

	"example.com/dodbench/internal/instrument"
	"example.com/dodbench/internal/instrument/cachesim/model"
)

// The units of a Result in Go benchmark text.
const (
	UnitL1   = "L1-misses/op"
	UnitL2   = "L2-misses/op"
	UnitLL   = "LL-misses/op"
	UnitUsed = "used-B/line"
	UnitCold = "cold-misses/op"

	UnitStreamed     = "streamed-misses/op"
	UnitScattered    = "scattered-misses/op"
	UnitTLB          = "TLB-misses/op"
	UnitInstructions = "wasm-instructions/op"
	UnitMispredicts  = "mispredicts/op"
	UnitAllocated    = "allocated-B/op"
)

// A Result is the simulated steady state of one benchmark.
type Result struct {
	Name      string
	Ops       int // measured
	WarmUpOps int // run before those

	L1, L2, LL float64 // misses per op

	// Cold is the lines per op that were new to a last level which still had
	// room for them. They are left out of LL, and out of L2 if that had room too.
	// In a longer run they are hits if the data fits, and misses if not.
	Cold float64

	// UsedBytes is how many bytes of a line fetched into L1 were touched before
	// it left, on average. It is 0, and means nothing, if no line was fetched.
	UsedBytes float64

	// Streamed and Scattered add up to L1. A prefetcher would hide the first.
	Streamed, Scattered float64

	TLB          float64 // misses per op
	Instructions float64 // of WebAssembly, per op
	Mispredicts  float64 // of conditional branches and indirect calls, per op
	Allocated    float64 // bytes per op that the allocator took, in whole pages

	// With Request.Profile. The Lines add up to the figures above, and so do the Samples.
	Lines   []Line // by falling L1 misses, and then mispredictions
	Samples []Sample
	Warning error // why lines are missing, if they are

	// Functions, with Request.Functions, is about how many of the Instructions ran
	// in each function of the module, with whatever it called outside.
	Functions map[string]float64

	Curve []Point // with Request.Curve, by rising size

	Accesses []Access // with Request.Record: those from the start of the second op, in order

	Usage *Usage // with Request.Types

	geometry Geometry
	rounds   []uint64 // the ops of each
}

// A Point is the misses per op of an 8-way cache that sees every access.
type Point struct {
	Size   int     `json:"size"` // in bytes
	Misses float64 `json:"misses"`
	Cold   float64 `json:"cold"` // left out of Misses, as in a Result
}

func newResult(req Request, m *meter) Result {
	counts, ops := m.round.counts, float64(m.round.ops)
	c := newCost(counts, m.round.ops)
	r := Result{
		Name: req.Bench, Ops: int(m.round.ops), WarmUpOps: int(m.plan.ops - m.round.ops),
		L1: c.L1, L2: c.L2, LL: c.LL, Cold: float64(counts.ColdLL) / ops,
		UsedBytes: float64(counts.L1*uint64(req.Geometry.Line)-counts.WastedBytes) / float64(max(counts.L1, 1)),
		Streamed:  c.L1 - c.Scattered, Scattered: c.Scattered, TLB: c.TLB,
		Instructions: float64(m.round.instructions) / ops, Mispredicts: c.Mispredicts,
		Allocated: float64(m.round.pages*heapPageSize) / ops,
		geometry:  req.Geometry, rounds: m.plan.rounds,
	}
	if req.Profile {
		r.Samples, r.Lines = m.ledger.explain(m.round.ops)
	}
	if m.symbols != nil {
		r.Accesses, r.Warning = m.tape.accesses, m.symbols.problem
	}
	if s, ok := m.follower.(*surveyor); ok {
		r.Usage, r.Warning = s.usage(), errors.Join(r.Warning, m.symbols.types.problem)
	}
	if req.Profile && req.Functions {
		r.Functions = m.ledger.functions(m.round.ops)
	}
	if req.Curve {
		for _, p := range m.machine.Curve.Points() {
			r.Curve = append(r.Curve, Point{p.Size, float64(p.Misses-p.Cold) / ops, float64(p.Cold) / ops})
		}
	}
	return r
}

// Counts returns the result as any instrument gives it. It leaves out UnitUsed if no
// line was fetched, and UnitCold and UnitAllocated if they are 0.
func (r Result) Counts() instrument.Result {
	counts := instrument.Result{Name: r.Name, Ops: r.Ops, WarmUpOps: r.WarmUpOps, Functions: r.Functions, Detail: r}
	add := func(v float64, unit string) {
		counts.Values = append(counts.Values, instrument.Value{Unit: unit, PerOp: v})
	}
	add(r.L1, UnitL1)
	add(r.L2, UnitL2)
	add(r.LL, UnitLL)
	add(r.Streamed, UnitStreamed)
	add(r.Scattered, UnitScattered)
	add(r.TLB, UnitTLB)
	add(r.Instructions, UnitInstructions)
	add(r.Mispredicts, UnitMispredicts)
	if r.L1 > 0 {
		add(r.UsedBytes, UnitUsed)
	}
	if r.Cold > 0 {
		add(r.Cold, UnitCold)
	}
	if r.Allocated > 0 {
		add(r.Allocated, UnitAllocated)
	}
	return counts
}

// Header is that of an [instrument.Program]. It says that the figures are simulated,
// and how, and which direction is better.
func (p *Program) Header(g Geometry) string {
	var text strings.Builder
	fmt.Fprintf(&text, `goos: wasip1
goarch: wasm
pkg: %s
go: %s
instrument: simulated cache
geometry: %v
tlb: %d pages of %d KiB
predictor: %d bits of global history
`, p.Package.ImportPath, p.GoVersion, g, model.TLBEntries, model.PageSize>>10, model.HistoryBits)
	for _, unit := range []string{UnitL1, UnitL2, UnitLL, UnitScattered, UnitTLB, UnitInstructions, UnitMispredicts, UnitCold} {
		fmt.Fprintf(&text, "Unit %s better=lower assume=exact\n", unit)
	}
	// Streamed misses rise when scattered ones are mended, so neither direction is better.
	fmt.Fprintf(&text, "Unit %s better=higher assume=exact\nUnit %s assume=exact\nUnit %s assume=exact\n", UnitUsed, UnitStreamed, UnitAllocated)
	return text.String()
}

package cachesim

import (
	"errors"
	"math"
	"math/bits"
	"slices"

	"example.com/dodbench/internal/instrument/cachesim/model"
)

// Work stands in for time, so that the number of ops is the same on every
// machine. An access or a backward jump is one unit.
const (
	missWork       = 4       // added for each L1 miss
	warmUpWork     = 1 << 20 // the least that a round of warm-up aims for
	measuredWork   = 1 << 23 // what the measured round aims for
	warmUpPerLine  = 256     // limit on all warm-up, for each line of the last level
	firstHeapPages = 512     // Go first collects at 4 MiB
	heapPageSize   = 8 << 10
	freshPageWork  = 640 // of clearing a page, which is never done without the collector
	maxRoundOps    = 1 << 20
	maxGrowth      = 32   // a round has at most this many times the ops before it
	minFullWork    = 1000 // less than this in maxRoundOps ops means that they did not run
)

var errIgnoresN = errors.New("its work does not grow with b.N, so there is no figure per op\n" +
	"Repeat the operation with `for b.Loop()`, and do not call b.ResetTimer inside the loop")

// A round is some consecutive ops, and what they did.
type round struct {
	ops          uint64
	work         uint64
	pages        uint64 // allocated
	instructions uint64
	counts       model.Counts
}

// A plan chooses the size of each round from the rounds before it. All rounds
// but the last are warm-up.
type plan struct {
	l2, ll, heap filling
	ops, work    uint64 // totals so far
	warm         bool

	rounds      []uint64 // the ops of each so far
	fixed       []uint64 // if set, the rounds after the first, ending in 0
	workPerPage uint64
}

func newPlan(req Request) plan {
	g := req.Geometry
	p := plan{
		l2:   filling{size: uint64(g.L2.Size / g.Line)},
		ll:   filling{size: uint64(g.LL.Size / g.Line)},
		heap: filling{size: firstHeapPages},
	}
	if req.NoCollector {
		p.workPerPage = freshPageWork
	}
	if req.Ops > 0 {
		p.fixed = []uint64{uint64(req.Ops), 0}
		if req.WarmUpOps > 1 {
			p.fixed = slices.Insert(p.fixed, 0, uint64(req.WarmUpOps-1))
		}
	}
	return p
}

// A filling is the progress from empty to full of a cache level, in lines, or
// of the heap, in pages. Until the collector has run, new objects get memory
// that needs no clearing, which is not their steady state.
type filling struct{ size, taken uint64 }

func (f *filling) turnedOver() bool { return f.taken >= 2*f.size }

// take adds what a round took, and reports that more warm-up is of no use: it
// has turned over, or would not fill even if all the rounds left took as much.
func (f *filling) take(n uint64, roundsLeft float64) (settled bool) {
	f.taken += n
	if f.turnedOver() {
		return true
	}
	if math.IsInf(roundsLeft, 1) {
		return false
	}
	return n == 0 || float64(f.taken)+float64(n)*roundsLeft < float64(f.size)
}

// next takes a finished round and returns the ops of the following one, or 0 if
// this one is the measurement.
func (p *plan) next(r round) (uint64, error) {
	p.ops, p.rounds = p.ops+r.ops, append(p.rounds, r.ops)
	if p.fixed != nil {
		ops := p.fixed[0]
		p.fixed = p.fixed[1:]
		p.warm = len(p.fixed) <= 1
		return ops, nil
	}
	work := r.work + missWork*r.counts.L1 + p.workPerPage*r.pages
	full := r.ops >= maxRoundOps
	switch {
	case full && work < minFullWork:
		return 0, errIgnoresN
	case work == 0: // nothing to estimate from
		return min(floorPow2(2*p.ops), maxRoundOps), nil
	case p.warm && (full || work >= measuredWork/4):
		return 0, nil
	}

	p.work += work
	budget := warmUpPerLine * p.ll.size
	// How many more rounds like this one the budget allows. One that is too short predicts nothing.
	roundsLeft := math.Inf(1)
	if full || work >= warmUpWork/4 {
		roundsLeft = (float64(budget) - float64(p.work)) / float64(work)
	}
	l2 := p.l2.take(r.counts.L2, roundsLeft)
	ll := p.ll.take(r.counts.LL, roundsLeft)
	heap := p.heap.take(r.pages, roundsLeft)
	p.warm = p.warm || p.work >= budget || l2 && ll && heap

	goal := max(warmUpWork, p.work)
	switch {
	case p.warm && p.heap.turnedOver() && p.workPerPage == 0:
		goal = 4 * measuredWork // to span more collections
	case p.warm:
		goal = measuredWork
	}
	// A power of two covers whole periods of input that repeats after 64 or 256 ops.
	return floorPow2(min(max(goal*r.ops/work, 1), maxGrowth*p.ops, maxRoundOps)), nil
}

func floorPow2(n uint64) uint64 { return 1 << (bits.Len64(n) - 1) }

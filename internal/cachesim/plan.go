package cachesim

import (
	"errors"
	"math"
	"math/bits"

	"example.com/dodbench/internal/cachesim/model"
)

// Work stands in for time, so that the number of ops is the same on every
// machine. An access or a backward jump is one unit.
const (
	missWork      = 4       // added for each L1 miss
	warmUpWork    = 1 << 20 // the least that a round of warm-up aims for
	measuredWork  = 1 << 23 // what the measured round aims for
	warmUpPerLine = 256     // limit on all warm-up, for each line of the last level
	maxRoundOps   = 1 << 20
	maxGrowth     = 32   // a round has at most this many times the ops before it
	minFullWork   = 1000 // less than this in maxRoundOps ops means that they did not run
)

var errIgnoresN = errors.New("its work does not grow with b.N, so there is no figure per op\n" +
	"Repeat the operation with `for b.Loop()`, and do not call b.ResetTimer inside the loop")

// A round is some consecutive ops, and what they did.
type round struct {
	ops    uint64
	work   uint64
	counts model.Counts
}

// A plan chooses the size of each round from the rounds before it. All rounds
// but the last are warm-up.
type plan struct {
	l2, ll    filling
	ops, work uint64 // totals so far
	warm      bool
}

func newPlan(g Geometry) plan {
	return plan{l2: filling{lines: uint64(g.L2.Size / g.Line)}, ll: filling{lines: uint64(g.LL.Size / g.Line)}}
}

// A filling is the progress of one level from empty to full.
type filling struct{ lines, fetched uint64 }

// settled reports that more warm-up is of no use to the level: it has fetched
// twice its size, or would not fill up even if the misses of the latest round
// went on for all the rounds left.
func (f filling) settled(misses uint64, roundsLeft float64) bool {
	if f.fetched >= 2*f.lines {
		return true
	}
	if math.IsInf(roundsLeft, 1) {
		return false
	}
	return misses == 0 || float64(f.fetched)+float64(misses)*roundsLeft < float64(f.lines)
}

// next takes a finished round and returns the ops of the following one, or 0 if
// this one is the measurement.
func (p *plan) next(r round) (uint64, error) {
	p.ops += r.ops
	work := r.work + missWork*r.counts.L1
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
	p.l2.fetched += r.counts.L2
	p.ll.fetched += r.counts.LL
	budget := warmUpPerLine * p.ll.lines
	// How many more rounds like this one the budget allows. One that is too short predicts nothing.
	roundsLeft := math.Inf(1)
	if full || work >= warmUpWork/4 {
		roundsLeft = (float64(budget) - float64(p.work)) / float64(work)
	}
	p.warm = p.warm || p.work >= budget ||
		p.l2.settled(r.counts.L2, roundsLeft) && p.ll.settled(r.counts.LL, roundsLeft)

	goal := max(warmUpWork, p.work)
	if p.warm {
		goal = measuredWork
	}
	// A power of two covers whole periods of input that repeats after 64 or 256 ops.
	return floorPow2(min(max(goal*r.ops/work, 1), maxGrowth*p.ops, maxRoundOps)), nil
}

func floorPow2(n uint64) uint64 { return 1 << (bits.Len64(n) - 1) }

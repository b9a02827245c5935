package cachesim

import (
	"errors"
	"math/bits"

	"example.com/dodbench/internal/cachesim/model"
)

// Work stands in for time, so that the number of ops is the same on every
// machine. An access or a backward jump is one unit, about 3 ns of simulation.
const (
	missWork        = 4       // added for each L1 miss
	warmUpWork      = 1 << 20 // the least that a round of warm-up aims for
	measuredWork    = 1 << 24 // what the measured round aims for
	warmUpPerLine   = 256     // limit on all warm-up, for each line of the last level
	maxRoundOps     = 1 << 20
	maxGrowth       = 32 // a round has at most this many times the ops before it
	negligibleShare = 1000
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
	lastLevelLines uint64

	ops, work, fetched uint64 // totals so far; fetched counts last-level misses
	warm               bool
}

// next takes a finished round and returns the ops of the following one, or 0 if
// this one is the measurement.
func (p *plan) next(r round) (uint64, error) {
	p.ops += r.ops
	work := r.work + missWork*r.counts.L1
	full := r.ops >= maxRoundOps
	switch {
	case full && work < maxRoundOps/negligibleShare:
		return 0, errIgnoresN
	case work == 0: // nothing to estimate from
		return min(floorPow2(2*p.ops), maxRoundOps), nil
	case p.warm && (full || work >= measuredWork/4):
		return 0, nil
	}

	p.work += work
	p.fetched += r.counts.LL
	resident := (full || work >= warmUpWork/4) && r.counts.LL <= r.counts.L1/negligibleShare
	overflowed := p.fetched >= 2*p.lastLevelLines
	p.warm = p.warm || resident || overflowed || p.work >= warmUpPerLine*p.lastLevelLines

	goal := max(warmUpWork, p.work)
	if p.warm {
		goal = measuredWork
	}
	// A power of two covers whole periods of input that repeats after 64 or 256 ops.
	return floorPow2(min(max(goal*r.ops/work, 1), maxGrowth*p.ops, maxRoundOps)), nil
}

func floorPow2(n uint64) uint64 { return 1 << (bits.Len64(n) - 1) }

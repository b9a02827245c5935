package callgrind

import (
	"errors"
	"math/bits"
)

// Work, in instructions, stands in for time.
const (
	warmUpWork   = 1 << 20
	measuredWork = 1 << 23
	maxRoundOps  = 1 << 20
	maxGrowth    = 64 // a round has at most this many times the ops before it
)

var errIgnoresN = errors.New("its work does not grow with b.N, so there is no figure per op; repeat the operation with `for b.Loop()`")

// A plan chooses the size of each round. All but the last are warm-up.
type plan struct {
	ops, work int64   // totals so far
	fixed     []int64 // if set, the rounds after the first, ending in 0
}

// next takes a finished round and returns the ops of the following one, or 0 if
// this one is the measurement.
func (p *plan) next(r round) (int64, error) {
	full, warm := r.ops >= maxRoundOps, p.work >= warmUpWork/2
	switch {
	case full && r.timed["Ir"] < r.ops:
		return 0, errIgnoresN
	case len(p.fixed) == 1, p.fixed == nil && warm && (full || r.work >= measuredWork/4):
		return 0, nil
	}
	p.ops += r.ops
	p.work += r.work
	if p.fixed != nil {
		ops := p.fixed[0]
		p.fixed = p.fixed[1:]
		return ops, nil
	}
	goal := int64(warmUpWork)
	if p.work >= warmUpWork/2 {
		goal = measuredWork
	}
	// A power of two covers whole periods of input that repeats after 64 or 256 ops.
	ops := min(max(goal*r.ops/max(r.work, 1), 1), maxGrowth*p.ops, maxRoundOps)
	return 1 << (bits.Len64(uint64(ops)) - 1), nil
}

package aos

// contention: every stall has a mutex of its own. A payer takes the payee's and
// holds no other, so there is no deadlock. An update takes none, because nobody
// else touches the till that it empties.
//
//	stalls  [merchant 24|till 12|till 12|mutex 8] ...    56 bytes each
//
// A tick uses 36 bytes of each stall, and 20 of a random one for each payment. Two
// workers seldom want one mutex. What a payment costs is two atomic operations on
// a cache line that another core may own.

import (
	"sync"

	"example.com/dodbench/scenarios"
)

type lockedStall struct {
	stall
	mu sync.Mutex
}

type lockedStalls struct {
	*crew
	in     *scenarios.Contention
	stalls []lockedStall
	turn   int
}

// NewContentionEntityLock returns the form entity-lock of contention, which must be closed.
func NewContentionEntityLock(in *scenarios.Contention) scenarios.Form[[]scenarios.Stall] {
	b := &lockedStalls{in: in, stalls: make([]lockedStall, in.N)}
	for id := range b.stalls {
		b.stalls[id].Merchant = in.Merchant(id)
	}
	b.crew = newCrew(in, b.update)
	return b
}

func (b *lockedStalls) Tick() {
	b.updateAll(len(b.stalls))
	b.turn ^= 1
}

func (b *lockedStalls) update(lo, hi int) {
	stalls, now := b.stalls, b.turn&1
	for i := lo; i < hi; i++ {
		s := &stalls[i]
		if p, pays := b.in.Trade(&s.Merchant, &s.tills[now]); pays {
			payee := &stalls[p.To]
			payee.mu.Lock()
			payee.tills[1-now].Take(p)
			payee.mu.Unlock()
		}
	}
}

func (b *lockedStalls) Snapshot() []scenarios.Stall {
	all := make([]scenarios.Stall, len(b.stalls))
	for id := range b.stalls {
		s := &b.stalls[id]
		all[id] = scenarios.Stall{Merchant: s.Merchant, Till: s.tills[b.turn]}
	}
	return all
}

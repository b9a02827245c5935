package aos

// contention: every core updates a range of the stalls, and one mutex guards
// all the tills. It is held only for the payment, never for the update.
//
//	worker 0 ──┐              ┌─> [merchant|till|till]
//	           ├─> [mutex] ───┤
//	worker 1 ──┘              └─> [merchant|till|till]    48 bytes each
//
// A tick uses the bytes of aos. Every payment also writes the mutex, whose cache
// line moves between the cores.

import (
	"sync"

	"example.com/dodbench/scenarios"
)

type lockedBazaar struct {
	bazaar
	*crew
	_  [128]byte // keeps the mutex off the cache line of the fields that are only read
	mu sync.Mutex
	_  [128]byte
}

// NewContentionGlobalLock returns the form global-lock of contention, which must be closed.
func NewContentionGlobalLock(in *scenarios.Contention) scenarios.Form[[]scenarios.Stall] {
	b := &lockedBazaar{bazaar: newBazaar(in)}
	b.crew = newCrew(in, b.update)
	return b
}

func (b *lockedBazaar) Tick() {
	b.updateAll(len(b.stalls))
	b.turn ^= 1
}

func (b *lockedBazaar) update(lo, hi int) {
	stalls, now := b.stalls, b.turn&1
	for i := lo; i < hi; i++ {
		s := &stalls[i]
		if p, pays := b.in.Trade(&s.Merchant, &s.tills[now]); pays {
			b.mu.Lock()
			stalls[p.To].tills[1-now].Take(p)
			b.mu.Unlock()
		}
	}
}

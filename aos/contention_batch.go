package aos

// contention: one mutex still guards all the tills, but a worker saves its
// payments up and takes the mutex once for many.
//
//	worker 0  [payment|payment|...] ──┐
//	                                  ├─> [mutex] ──> [merchant|till|till] ...
//	worker 1  [payment|payment|...] ──┘               48 bytes each
//
// A tick uses the bytes of aos. A payment also takes 12 of the worker's stack.

import (
	"sync"

	"example.com/dodbench/scenarios"
)

// paymentsPerLock keeps the mutex held for less time than a waiter spins.
const paymentsPerLock = 64

type batchingBazaar struct {
	bazaar
	*crew
	_  [128]byte // keeps the mutex off the cache line of the fields that are only read
	mu sync.Mutex
	_  [128]byte
}

// NewContentionGlobalBatch returns the form global-batch of contention, which must be closed.
func NewContentionGlobalBatch(in *scenarios.Contention) scenarios.Form[[]scenarios.Stall] {
	b := &batchingBazaar{bazaar: newBazaar(in)}
	b.crew = newCrew(in, b.update)
	return b
}

func (b *batchingBazaar) Tick() {
	b.updateAll(len(b.stalls))
	b.turn ^= 1
}

func (b *batchingBazaar) update(lo, hi int) {
	stalls, now := b.stalls, b.turn&1
	saved := make([]scenarios.Payment, 0, paymentsPerLock)
	for i := lo; i < hi; i++ {
		s := &stalls[i]
		if p, pays := b.in.Trade(&s.Merchant, &s.tills[now]); pays {
			if saved = append(saved, p); len(saved) == paymentsPerLock {
				b.pay(saved, 1-now)
				saved = saved[:0]
			}
		}
	}
	b.pay(saved, 1-now)
}

func (b *batchingBazaar) pay(saved []scenarios.Payment, till int) {
	b.mu.Lock()
	for _, p := range saved {
		b.stalls[p.To].tills[till].Take(p)
	}
	b.mu.Unlock()
}

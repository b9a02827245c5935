package dod

// contention, without a library: merchants and tills are tables, and every core owns
// one range of both. Payments are rows in a table for each pair of cores. A core
// starts a tick by banking those that were written for it in the tick before.
//
//	merchants  [24][24][24] | [24][24][24]      core 0 ──> for 0 [payment|...]   for 1 [payment|...]
//	tills      [12][12][12] | [12][12][12]      core 1 ──> for 0 [payment|...]   for 1 [payment|...]
//
// A tick uses 36 bytes of each merchant. A payment takes 12 in a table, and a random
// till among 12 bytes a merchant. No till leaves its core.

import (
	"slices"

	"example.com/dodbench/internal/pool"
	"example.com/dodbench/scenarios"
)

// merchantsPerBlock divides the bounds of every [pool.Span].
const merchantsPerBlock = 64

type paymentTable struct {
	rows []scenarios.Payment
	_    [128]byte // keeps two cores' lengths off one cache line
}

type ledger struct {
	in        *scenarios.Contention
	merchants []scenarios.Merchant // by id
	tills     []scenarios.Till
	partOf    []uint16          // by block of merchants
	payments  [2][]paymentTable // by the payer's part, and then the payee's
	turn      int               // the payments that the next tick banks

	workers *pool.Pool
	parts   int
	job     func(part int)
}

// NewContentionParallel returns the form dod-par of contention, which must be closed.
func NewContentionParallel(in *scenarios.Contention) scenarios.Form[[]scenarios.Stall] {
	l := &ledger{
		in: in, merchants: make([]scenarios.Merchant, in.N), tills: make([]scenarios.Till, in.N),
		workers: pool.New(in.Workers),
	}
	for id := range l.merchants {
		l.merchants[id] = in.Merchant(id)
	}
	l.parts, l.job = l.workers.Parts(in.N, scenarios.ContentionGrain), l.tradePart
	for part := range l.parts {
		for lo, hi := pool.Span(in.N, l.parts, part); lo < hi; lo += merchantsPerBlock {
			l.partOf = append(l.partOf, uint16(part))
		}
	}
	pairs := l.parts * l.parts
	room := in.N/pairs*5/4 + merchantsPerBlock // well over an even share, even if everyone pays
	for turn := range l.payments {
		for range pairs {
			l.payments[turn] = append(l.payments[turn], paymentTable{rows: make([]scenarios.Payment, 0, room)})
		}
	}
	return l
}

func (l *ledger) Tick() {
	l.workers.Run(l.parts, l.job)
	l.turn ^= 1
}

func (l *ledger) tradePart(part int) {
	for from := range l.parts {
		bankPayments(l.tills, l.payments[l.turn][from*l.parts+part].rows)
	}
	out := l.payments[1-l.turn][part*l.parts:][:l.parts]
	for to := range out {
		out[to].rows = out[to].rows[:0]
	}
	lo, hi := pool.Span(l.in.N, l.parts, part)
	merchants, tills := l.merchants[lo:hi], l.tills[lo:hi]
	for i := range merchants {
		if p, pays := l.in.Trade(&merchants[i], &tills[i]); pays {
			to := &out[l.partOf[p.To/merchantsPerBlock]]
			to.rows = append(to.rows, p)
		}
	}
}

func bankPayments(tills []scenarios.Till, payments []scenarios.Payment) {
	for _, p := range payments {
		tills[p.To].Take(p)
	}
}

func (l *ledger) Close() { l.workers.Close() }

func (l *ledger) Snapshot() []scenarios.Stall {
	tills := slices.Clone(l.tills)
	for _, table := range l.payments[l.turn] {
		bankPayments(tills, table.rows)
	}
	all := make([]scenarios.Stall, len(tills))
	for id := range all {
		all[id] = scenarios.Stall{Merchant: l.merchants[id], Till: tills[id]}
	}
	return all
}

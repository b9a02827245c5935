package aos

// contention: every worker's range is one actor, and nobody else touches its
// stalls. A payment is appended to a mailbox that has one sender and one reader,
// so it needs no atomic operation. Each shard starts a tick by reading its mail.
//
//	shard 0  [merchant 24|till 12] ...  ──> to 0 [payment|...]   to 1 [payment|...]
//	shard 1  [merchant 24|till 12] ...  ──> to 0 [payment|...]   to 1 [payment|...]
//
// A stall takes 40 bytes. The mailboxes take turns, as the tills of other forms
// do. Only they move between cores, at 12 bytes a payment and in order.

import (
	"slices"

	"example.com/dodbench/internal/pool"
	"example.com/dodbench/scenarios"
)

// shardBlock divides the bounds of every [pool.Span].
const shardBlock = 64

// An outbox has one shard's payments of one tick, by the payee's shard.
type outbox [][]scenarios.Payment

type shardActors struct {
	*crew
	in       *scenarios.Contention
	stalls   []scenarios.Stall
	shardOf  []uint16    // by block of stalls
	outboxes [2][]outbox // by the payer's shard
	turn     int         // the outboxes that the next tick reads
}

// NewContentionShardActors returns the form shard-actors of contention, which must be closed.
func NewContentionShardActors(in *scenarios.Contention) scenarios.Form[[]scenarios.Stall] {
	b := &shardActors{in: in, stalls: make([]scenarios.Stall, in.N)}
	for id := range b.stalls {
		b.stalls[id].Merchant = in.Merchant(id)
	}
	b.crew = newCrew(in, b.dispatch)
	shards := b.Parts(in.N, scenarios.ContentionGrain)
	for shard := range shards {
		lo, hi := pool.Span(in.N, shards, shard)
		for ; lo < hi; lo += shardBlock {
			b.shardOf = append(b.shardOf, uint16(shard))
		}
		for turn := range b.outboxes {
			b.outboxes[turn] = append(b.outboxes[turn], newOutbox(in.N/shards, shards))
		}
	}
	return b
}

// newOutbox has room for well over an even share, even if all the payers pay.
func newOutbox(payers, shards int) outbox {
	const pad = 6 // slices, which keep two shards' lengths off one cache line
	out := make(outbox, pad+shards+pad)[pad : pad+shards]
	for to := range out {
		out[to] = make([]scenarios.Payment, 0, payers/shards*5/4+shardBlock)
	}
	return out
}

func (b *shardActors) Tick() {
	b.updateAll(len(b.stalls))
	b.turn ^= 1
}

func (b *shardActors) dispatch(lo, hi int) {
	if lo == hi {
		return // there are no merchants
	}
	stalls, shardOf, now := b.stalls, b.shardOf, b.turn&1
	self := shardOf[lo/shardBlock]
	for _, from := range b.outboxes[now] {
		takeAll(stalls, from[self])
	}
	out := b.outboxes[1-now][self]
	for to := range out {
		out[to] = out[to][:0]
	}
	for i := lo; i < hi; i++ {
		s := &stalls[i]
		if p, pays := b.in.Trade(&s.Merchant, &s.Till); pays {
			to := shardOf[p.To/shardBlock]
			out[to] = append(out[to], p)
		}
	}
}

func takeAll(stalls []scenarios.Stall, payments []scenarios.Payment) {
	for _, p := range payments {
		stalls[p.To].Till.Take(p)
	}
}

func (b *shardActors) Snapshot() []scenarios.Stall {
	all := slices.Clone(b.stalls)
	for _, from := range b.outboxes[b.turn] {
		for _, payments := range from {
			takeAll(all, payments)
		}
	}
	return all
}

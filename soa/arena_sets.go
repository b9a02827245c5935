package soa

// arena with leaves that take sets of fighters. One pass answers every condition for
// everyone, in a bit each. The tree combines whole words of those, and hands each
// action its fighters, for a loop with no call through a pointer.
//
//	alive    1 1 0 1 1 1 1 1 ...
//	wounded  0 1 0 0 0 1 0 0 ...
//	sees     1 1 1 0 1 0 1 0 ...
//	flee     . 1 . . . . . . ...    alive & wounded & sees

import (
	"math/bits"

	"example.com/dodbench/bt"
	"example.com/dodbench/internal/forms/arena"
	"example.com/dodbench/scenarios"
)

type setBattle struct {
	gridOrderBattle
	alive, wounded, unarmed, sees, inRange []uint64
}

// NewArenaSets returns the form soa-sets of arena.
func NewArenaSets(in *scenarios.Arena) scenarios.Form[scenarios.ArenaState] {
	b := withSets(newBattle(in))
	b.Frame = arena.NewFrame(b.move, b.file, b.damage, b.supply, b.regenerate, b.sense, b.think, b.steer, b.shoot, b.life)
	return b
}

func withSets(columns *battle) *setBattle {
	n := len(columns.wait)
	set := func() []uint64 { return make([]uint64, (n+63)/64) }
	b := &setBattle{gridOrderBattle{columns}, set(), set(), set(), set(), set()}
	b.crowd = arena.NewCrowdOf(n, bt.Batch, map[string]bt.Behavior{
		"Present": holdsFor(b.alive), "Wounded": holdsFor(b.wounded), "Unarmed": holdsFor(b.unarmed),
		"SeesEnemy": holdsFor(b.sees), "InRange": holdsFor(b.inRange),
		"Flee": succeedsBy(b.flee), "Resupply": succeedsBy(b.resupply), "Attack": succeedsBy(b.attack),
		"Chase": succeedsBy(b.chase), "Patrol": succeedsBy(b.patrol),
	})
	return b
}

func holdsFor(words []uint64) bt.Condition {
	return bt.Condition{TestSet: func(_, passed bt.Set) { copy(passed.Bits, words[passed.First/64:]) }}
}

func succeedsBy(act func(fighters bt.Set)) bt.Action {
	return bt.Action{TickSet: func(fighters, _, succeeded, _ bt.Set) {
		act(fighters)
		copy(succeeded.Bits, fighters.Bits)
	}}
}

func (b *setBattle) think() {
	for w := range b.alive {
		lo, hi := 64*w, min(64*w+64, len(b.wait))
		wait, body, gun, senses := b.wait[lo:hi], b.body[lo:hi], b.gun[lo:hi], b.senses[lo:hi]
		var alive, wounded, unarmed, sees, inRange uint64
		for i := range wait {
			alive = shiftIn(alive, wait[i] == 0)
			wounded = shiftIn(wounded, body[i].Wounded())
			unarmed = shiftIn(unarmed, gun[i].Unarmed())
			sees = shiftIn(sees, senses[i].SeesEnemy)
			inRange = shiftIn(inRange, senses[i].InRange())
		}
		n := len(wait)
		b.alive[w], b.wounded[w], b.unarmed[w] = mirrored(alive, n), mirrored(wounded, n), mirrored(unarmed, n)
		b.sees[w], b.inRange[w] = mirrored(sees, n), mirrored(inRange, n)
	}
	b.crowd.Tick()
}

func shiftIn(word uint64, bit bool) uint64 { return 2*word + uint64(arena.OneIf(bit)) }

// mirrored puts the first of n bits that were shifted in at bit 0.
func mirrored(word uint64, n int) uint64 { return bits.Reverse64(word << (64 - n)) }

func (b *setBattle) flee(fighters bt.Set) {
	for i := range fighters.All() {
		b.intent[i].Flee(b.senses[i].Enemy)
	}
}

func (b *setBattle) resupply(fighters bt.Set) {
	for i := range fighters.All() {
		b.intent[i].Resupply(b.in, b.pos[i])
	}
}

func (b *setBattle) attack(fighters bt.Set) {
	for i := range fighters.All() {
		b.intent[i].Attack(b.senses[i].Enemy)
	}
}

func (b *setBattle) chase(fighters bt.Set) {
	for i := range fighters.All() {
		b.intent[i].Chase(b.senses[i].Enemy)
	}
}

func (b *setBattle) patrol(fighters bt.Set) {
	for i := range fighters.All() {
		b.intent[i].Patrol(b.in, b.badge[i].ID)
	}
}

package oop

// arena with the classic update method. The objects are those of arena.go, but a
// fighter does all that it can while it is in cache:
//
//	update   move, regenerate, sense, think, steer, shoot, life, and the next tick's grid
//
// All must be in the grid before any can sense. So a fighter ends its update by
// telling the grid where its next move will take it, which nothing can change by then.
// One pass over the fighters replaces eight, and fetches 16 + 128 bytes of each.

import (
	"example.com/dodbench/bt"
	"example.com/dodbench/internal/forms/arena"
	"example.com/dodbench/scenarios"
)

// NewArenaFused returns the form oop-fused of arena.
func NewArenaFused(in *scenarios.Arena) scenarios.Form[scenarios.ArenaState] {
	b := newFusedBattle(in)
	b.crowd = b.newCrowd(bt.Shared)
	b.Frame = arena.Frame{
		{Name: "move", Run: b.moveProjectiles}, {Name: "grid", Run: b.grid.Sort}, {Name: "damage", Run: b.damage},
		{Name: "pickups", Run: b.supply}, {Name: "update", Run: b.update},
	}
	return b
}

func newFusedBattle(in *scenarios.Arena) *battle {
	b := newBattle(in, Fresh)
	for _, f := range b.fighters {
		f.announce(b)
	}
	return b
}

func (b *battle) update() {
	for _, c := range b.combatants {
		c.update(b)
	}
}

func (f *fighter) update(b *battle) {
	if f.Wait == 0 {
		f.move(b)
		f.regenerate()
		f.sense(b)
		b.crowd.TickAgent(bt.Agent(f.Badge.ID))
		f.steer()
		f.shoot(b)
	}
	f.live(b)
	f.announce(b)
}

func (f *fighter) announce(b *battle) {
	if f.Wait == 0 {
		b.grid.Add(b.in.Moved(f.Pos, f.Vel), f.Badge)
	}
}

package oop

// arena with the classic update method. The objects are those of arena.go, but a
// fighter does all that it can while it is in cache:
//
//	advance  move, grid
//	update   regenerate, sense, think, steer, shoot, life
//
// Two passes over the fighters replace eight, and each fetches 16 + 128 bytes at most.

import (
	"example.com/dodbench/bt"
	"example.com/dodbench/internal/forms/arena"
	"example.com/dodbench/scenarios"
)

// NewArenaFused returns the form oop-fused of arena.
func NewArenaFused(in *scenarios.Arena) scenarios.Form[scenarios.ArenaState] {
	b := newBattle(in, Fresh)
	b.Frame = arena.Frame{
		{Name: "advance", Run: b.advance}, {Name: "damage", Run: b.damage},
		{Name: "pickups", Run: b.supply}, {Name: "update", Run: b.update},
	}
	return b
}

func (b *battle) advance() {
	for _, c := range b.combatants {
		c.advance(b)
	}
	b.moveProjectiles()
	b.grid.Sort()
}

func (b *battle) update() {
	for _, c := range b.combatants {
		c.update(b)
	}
}

func (f *fighter) advance(b *battle) {
	if f.Wait == 0 {
		f.Pos = b.in.Moved(f.Pos, f.Vel)
		b.grid.Add(f.Pos, f.Badge)
	}
}

func (f *fighter) update(b *battle) {
	if f.Wait == 0 {
		f.regenerate()
		f.sense(b)
		b.crowd.TickAgent(bt.Agent(f.Badge.ID))
		f.steer()
		f.shoot(b)
	}
	f.live(b)
}

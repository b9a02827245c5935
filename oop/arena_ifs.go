package oop

// arena with no tree engine. The objects and the one pass are those of
// arena_fused.go, and a fighter decides in a switch.
//
//	oop-fused  update ─> crowd ─> node ─> node ─> leaf ─> fighter
//	oop-ifs    update ─> if, if, if
//
// That saves the calls, but not the mispredictions: each fighter still takes its own
// path. It also gives up a tree that a designer can edit without the compiler.

import (
	"example.com/dodbench/internal/forms/arena"
	"example.com/dodbench/scenarios"
)

type ifsBattle struct{ *battle }

// NewArenaIfs returns the form oop-ifs of arena.
func NewArenaIfs(in *scenarios.Arena) scenarios.Form[scenarios.ArenaState] {
	b := ifsBattle{newFusedBattle(in)}
	b.Frame = arena.Frame{
		{Name: "move", Run: b.moveProjectiles}, {Name: "grid", Run: b.grid.Sort}, {Name: "damage", Run: b.damage},
		{Name: "pickups", Run: b.supply}, {Name: "update", Run: b.update},
	}
	return b
}

func (b ifsBattle) update() {
	for _, c := range b.combatants {
		c.updateByIfs(b.battle)
	}
}

func (f *fighter) updateByIfs(b *battle) {
	if f.Wait > 0 {
		f.awaitRespawn(b)
		return
	}
	f.Pos = b.in.Moved(f.Pos, f.Vel)
	f.Senses = b.grid.Sense(f.Pos, f.Badge.Team)
	f.act(b)
}

// act is the rest of a living fighter's tick, once it has moved and sensed.
func (f *fighter) act(b *battle) {
	f.Body.Regenerate()
	switch senses := &f.Senses; {
	case f.Body.Wounded() && senses.SeesEnemy:
		f.Intent.Flee(senses.Enemy)
	case f.Body.Wounded() || f.Gun.Unarmed():
		f.Intent.Resupply(b.in, f.Pos)
	case !senses.SeesEnemy:
		f.Intent.Patrol(b.in, f.Badge.ID)
	case senses.InRange():
		f.Intent.Attack(senses.Enemy)
	default:
		f.Intent.Chase(senses.Enemy)
	}
	f.Vel = scenarios.Steered(f.Vel, f.Intent.Heading, f.Senses.Push)
	if f.Gun.Trigger(f.Intent.Mode) {
		b.launch(scenarios.Fired(f.Badge, f.Pos, f.Senses.Enemy))
	}
	if f.Body.Spent() {
		f.Wait = f.Record.Die()
	} else {
		b.grid.Add(b.in.Moved(f.Pos, f.Vel), f.Badge)
	}
}

func (f *fighter) awaitRespawn(b *battle) {
	if f.Wait--; f.Wait == 0 {
		f.Vel = scenarios.Vec2{}
		f.Pos, f.Body, f.Gun = b.in.Respawn(f.Badge.ID, f.Record)
		f.announce(b)
	}
}

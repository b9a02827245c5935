package oop

// arena with its objects and its behavior tree kept, and only the search restructured.
// The radar and the striker are those of arena_hybrid.go, and the rest of a fighter's
// update is that of arena_fused.go.
//
//	oop-fused  update: move, regenerate, search the grid,         tree, steer, shoot, life
//	oop-radar  update: move, regenerate, take the radar's answer, tree, steer, shoot, life

import (
	"example.com/dodbench/bt"
	"example.com/dodbench/internal/forms/arena"
	"example.com/dodbench/scenarios"
)

type radarBattle struct{ *hybridBattle }

// NewArenaRadar returns the form oop-radar of arena.
func NewArenaRadar(in *scenarios.Arena) scenarios.Form[scenarios.ArenaState] {
	objects := newFusedBattle(in)
	objects.crowd = objects.newCrowd(bt.Shared)
	b := radarBattle{withRadar(objects, arena.NewPairRadar(objects.grid))}
	b.Frame = b.stages(b.update)
	return b
}

func (b radarBattle) update() {
	for i, c := range b.combatants {
		c.reactByTree(b.battle, &b.senses[i])
	}
}

func (f *fighter) reactByTree(b *battle, senses *scenarios.FighterSenses) {
	if f.Wait == 0 {
		f.move(b)
		f.regenerate()
		f.Senses = *senses
		b.crowd.TickAgent(bt.Agent(f.Badge.ID))
		f.steer()
		f.shoot(b)
	}
	f.live(b)
	f.announce(b)
}

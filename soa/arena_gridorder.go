package soa

// arena with the fighters sensing in the order of the grid, not in that of their ids.
//
//	by id      * ......... * ...... * ........    each search starts somewhere else
//	by square  ***** ........................     and here where the last one ended
//
// A search then finds its squares and its neighbors in L1. In exchange the results
// are scattered, but a store that misses the cache keeps nothing waiting.

import (
	"example.com/dodbench/internal/forms/arena"
	"example.com/dodbench/scenarios"
)

type gridOrderBattle struct{ *battle }

// NewArenaGridOrder returns the form soa-gridorder of arena.
func NewArenaGridOrder(in *scenarios.Arena) scenarios.Form[scenarios.ArenaState] {
	b := gridOrderBattle{newBattle(in)}
	b.crowd = b.newCrowd()
	b.Frame = arena.NewFrame(b.move, b.file, b.damage, b.supply, b.regenerate, b.sense, b.think, b.steer, b.shoot, b.life)
	return b
}

func (b gridOrderBattle) sense() {
	grid, senses := b.grid, b.senses
	for i := range grid.Filed() {
		pos, badge := grid.At(i)
		senses[badge.ID] = grid.Sense(pos, badge.Team)
	}
}

package soa

// arena with lists of rows in place of tests. One fighter in seven is dead, at random,
// and so each of six stages mispredicted on them. Here a tick asks once, without a
// branch, and the stages loop over the answer.
//
//	wait    [0|0|5|0|0|0|2|0] ...
//	living  [0|1|3|4|5|7] ...
//	dead    [2|6] ...
//
// The few who fire, die or respawn in a tick are listed in the same way.

import (
	"example.com/dodbench/internal/forms/arena"
	"example.com/dodbench/scenarios"
)

type livingBattle struct {
	*setBattle
	living, dead []uint32 // as at the start of the tick
	few          []uint32 // room for a stage's own list
}

// NewArenaLiving returns the form soa-living of arena.
func NewArenaLiving(in *scenarios.Arena) scenarios.Form[scenarios.ArenaState] {
	b := withLists(newBattle(in))
	b.Frame = arena.NewFrame(b.move, b.file, b.damage, b.supply, b.regenerate, b.sense, b.think, b.steer, b.shoot, b.life)
	return b
}

func withLists(columns *battle) *livingBattle {
	n := len(columns.wait)
	return &livingBattle{withSets(columns), make([]uint32, n), make([]uint32, n), make([]uint32, n)}
}

// callRoll writes every row to the end of both lists, and lengthens one of them.
func (b *livingBattle) callRoll() {
	living, dead, n := b.living[:len(b.wait)], b.dead[:len(b.wait)], 0
	for i, wait := range b.wait {
		living[n], dead[i-n] = uint32(i), uint32(i)
		n += arena.OneIf(wait == 0)
	}
	b.living, b.dead = living[:n], dead[:len(dead)-n]
}

func (b *livingBattle) move() {
	b.callRoll()
	in, pos, vel := b.in, b.pos, b.vel
	for _, i := range b.living {
		pos[i] = in.Moved(pos[i], vel[i])
	}
	b.moveBullets()
}

func (b *livingBattle) file() {
	b.addToGrid()
	b.grid.Sort()
}

func (b *livingBattle) addToGrid() {
	grid, pos, badge := b.grid, b.pos, b.badge
	for _, i := range b.living {
		grid.Add(pos[i], badge[i])
	}
}

func (b *livingBattle) regenerate() {
	body := b.body
	for _, i := range b.living {
		body[i].Regenerate()
	}
}

func (b *livingBattle) steer() {
	vel, intent, senses := b.vel, b.intent, b.senses
	for _, i := range b.living {
		vel[i] = scenarios.Steered(vel[i], intent[i].Heading, senses[i].Push)
	}
}

func (b *livingBattle) shoot() {
	gun, intent, firing, n := b.gun, b.intent, b.few, 0
	for _, i := range b.living {
		firing[n] = i
		n += arena.OneIf(gun[i].Cool(intent[i].Mode))
	}
	for _, i := range firing[:n] {
		gun[i].Fire()
		b.fire(int(i))
	}
}

func (b *livingBattle) life() {
	b.respawn()
	b.die()
}

func (b *livingBattle) respawn() {
	wait, due, n := b.wait, b.few, 0
	for _, i := range b.dead {
		wait[i]--
		due[n] = i
		n += arena.OneIf(wait[i] == 0)
	}
	for _, i := range due[:n] {
		b.vel[i] = scenarios.Vec2{}
		b.pos[i], b.body[i], b.gun[i] = b.in.Respawn(b.badge[i].ID, b.record[i])
	}
}

func (b *livingBattle) die() {
	body := b.body
	for _, i := range b.living {
		if body[i].Spent() {
			b.wait[i] = b.record[i].Die()
		}
	}
}

package oop

// arena with the grid that objects usually have: each square lists pointers to those
// who stand in it. The other forms search copies of the positions, sorted by square.
//
//	squares  [ptr|len|cap][ptr|len|cap] ...      nine lists for each search
//	           |
//	         [ptr|ptr]                           and a pointer to follow for each neighbor
//	           |   └──────────┐
//	heap     [Fighter 128] ... [Fighter 128]     of which it wants 16 bytes
//
// The searches are in arena_cells.go.

import (
	"example.com/dodbench/bt"
	"example.com/dodbench/internal/forms/arena"
	"example.com/dodbench/scenarios"
)

type pointerBattle struct {
	*battle
	cells *cells
}

// NewArenaPointers returns the form oop-pointers of arena.
func NewArenaPointers(in *scenarios.Arena) scenarios.Form[scenarios.ArenaState] {
	objects := newBattle(in, Fresh)
	b := pointerBattle{objects, newCells(in, objects.fighters)}
	b.grid, b.crowd = nil, b.newCrowd(bt.Shared)
	b.Frame = arena.NewFrame(b.move, b.file, b.damage, b.supply, b.regenerate, b.sense, b.think, b.steer, b.shoot, b.life)
	return b
}

func (b pointerBattle) file() {
	b.cells.clear()
	for _, c := range b.combatants {
		c.enter(b.cells)
	}
}

func (b pointerBattle) damage() {
	flying := b.projectiles[:0]
	for _, p := range b.projectiles {
		if p.flyThrough(b.battle, b.cells) {
			flying = append(flying, p)
		}
	}
	b.projectiles = flying
}

func (b pointerBattle) supply() {
	for _, p := range b.pickups {
		p.offer(b.cells)
	}
}

func (b pointerBattle) sense() {
	for _, c := range b.combatants {
		c.look(b.cells)
	}
}

func (f *fighter) enter(c *cells) {
	if f.Wait == 0 {
		c.add(f)
	}
}

func (f *fighter) look(c *cells) {
	if f.Wait == 0 {
		f.Senses = c.sense(f.Pos, f.Badge.Team)
	}
}

func (p *bullet) flyThrough(b *battle, c *cells) bool {
	if id, hit := c.nearest(p.Pos, scenarios.BulletReach, p.Shot.Owner.Team); hit {
		c.fighters[id].Body.TakeHit()
		c.fighters[p.Shot.Owner.ID].Record.Hits++
	} else if p.Shot.Life--; p.Shot.Life > 0 {
		return true
	}
	b.spare = append(b.spare, p)
	return false
}

func (p *pickup) offer(c *cells) {
	if p.Wait > 0 {
		p.Wait--
	} else if id, taken := c.nearest(p.Pos, scenarios.PickupReach, arena.NoTeam); taken {
		scenarios.Resupply(&c.fighters[id].Body, &c.fighters[id].Gun)
		p.Wait = scenarios.PickupWait
	}
}

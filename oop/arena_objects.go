package oop

// The objects of arena.

import (
	"example.com/dodbench/bt"
	"example.com/dodbench/internal/forms/arena"
	"example.com/dodbench/scenarios"
)

type combatant interface {
	move(*battle)
	file(*battle)
	regenerate()
	sense(*battle)
	steer()
	shoot(*battle)
	live(*battle)

	// Other forms call these in place of some of the above, and their files have them.
	enter(*cells)                                  // arena_pointers.go
	look(*cells)                                   // arena_pointers.go
	update(*battle)                                // arena_fused.go
	updateByIfs(*battle)                           // arena_ifs.go
	react(*battle, *scenarios.FighterSenses)       // arena_hybrid.go
	reactByTree(*battle, *scenarios.FighterSenses) // arena_radar.go
}

type fighter struct{ scenarios.Fighter }

func (f *fighter) move(b *battle) {
	if f.Wait == 0 {
		f.Pos = b.in.Moved(f.Pos, f.Vel)
	}
}

func (f *fighter) file(b *battle) {
	if f.Wait == 0 {
		b.grid.Add(f.Pos, f.Badge)
	}
}

func (f *fighter) regenerate() {
	if f.Wait == 0 {
		f.Body.Regenerate()
	}
}

func (f *fighter) sense(b *battle) {
	if f.Wait == 0 {
		f.Senses = b.grid.Sense(f.Pos, f.Badge.Team)
	}
}

func (f *fighter) steer() {
	if f.Wait == 0 {
		f.Vel = scenarios.Steered(f.Vel, f.Intent.Heading, f.Senses.Push)
	}
}

func (f *fighter) shoot(b *battle) {
	if f.Wait == 0 && f.Gun.Trigger(f.Intent.Mode) {
		b.launch(scenarios.Fired(f.Badge, f.Pos, f.Senses.Enemy))
	}
}

func (f *fighter) live(b *battle) {
	switch {
	case f.Wait > 1:
		f.Wait--
	case f.Wait == 1:
		f.Wait, f.Vel = 0, scenarios.Vec2{}
		f.Pos, f.Body, f.Gun = b.in.Respawn(f.Badge.ID, f.Record)
		b.crowd.Add(bt.Agent(f.Badge.ID))
	case f.Body.Spent():
		f.Wait = f.Record.Die()
		b.crowd.Remove(bt.Agent(f.Badge.ID))
	}
}

type projectile interface {
	move(*battle)
	// fly reports whether the projectile is still in flight.
	fly(*battle) bool
	state() scenarios.Bullet

	flyThrough(*battle, *cells) bool // arena_pointers.go
	aim(*arena.Striker)              // arena_hybrid.go
	stop()                           // arena_hybrid.go
	wear(*battle) bool               // arena_hybrid.go
}

type bullet struct{ scenarios.Bullet }

func (p *bullet) move(b *battle) { p.Pos = b.in.Moved(p.Pos, p.Vel) }

func (p *bullet) fly(b *battle) bool {
	if id, hit := b.grid.Nearest(p.Pos, scenarios.BulletReach, p.Shot.Owner.Team); hit {
		b.fighters[id].Body.TakeHit()
		b.fighters[p.Shot.Owner.ID].Record.Hits++
	} else if p.Shot.Life--; p.Shot.Life > 0 {
		return true
	}
	b.spare = append(b.spare, p)
	return false
}

func (p *bullet) state() scenarios.Bullet { return p.Bullet }

type collectible interface {
	update(*battle)
	state() scenarios.ArenaPickup

	offer(*cells) // arena_pointers.go
}

type pickup struct{ scenarios.ArenaPickup }

func (p *pickup) update(b *battle) {
	if p.Wait > 0 {
		p.Wait--
	} else if id, taken := b.grid.Nearest(p.Pos, scenarios.PickupReach, arena.NoTeam); taken {
		scenarios.Resupply(&b.fighters[id].Body, &b.fighters[id].Gun)
		p.Wait = scenarios.PickupWait
	}
}

func (p *pickup) state() scenarios.ArenaPickup { return p.ArenaPickup }

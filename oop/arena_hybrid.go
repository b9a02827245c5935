package oop

// arena with the objects of oop-ifs kept, and its hottest system restructured. A fighter does
// not search from its own method. It tells the grid where it is, a radar searches for
// all at once, and each is handed its answer. A striker does the same for the bullets.
//
//	[Fighter 128] ... ─> grid ─> radar ─> senses [....] ─ react ─> [Fighter 128] ...
//
// The radar is the one that the columns use. Its hot loops are in internal/forms/arena:
// pairs.go and radar_pairs.go, and for oop-hybrid-simd radar_vectors.go.

import (
	"example.com/dodbench/internal/forms/arena"
	"example.com/dodbench/scenarios"
)

type hybridBattle struct {
	*battle
	radar   arena.Radar
	striker *arena.Striker
	senses  []scenarios.FighterSenses // like combatants
	hits    []arena.Hit               // of this tick
}

// NewArenaHybrid returns the form oop-hybrid of arena.
func NewArenaHybrid(in *scenarios.Arena) scenarios.Form[scenarios.ArenaState] {
	objects := newFusedBattle(in)
	return newHybrid(objects, arena.NewPairRadar(objects.grid))
}

// NewArenaHybridSIMD returns the form oop-hybrid-simd of arena.
func NewArenaHybridSIMD(in *scenarios.Arena) scenarios.Form[scenarios.ArenaState] {
	objects := newFusedBattle(in)
	return newHybrid(objects, arena.NewVectorRadar(objects.grid))
}

func newHybrid(objects *battle, radar arena.Radar) *hybridBattle {
	b := withRadar(objects, radar)
	b.Frame = b.stages(b.update)
	return b
}

func withRadar(objects *battle, radar arena.Radar) *hybridBattle {
	return &hybridBattle{
		battle: objects, radar: radar, striker: arena.NewStriker(objects.grid, objects.in.MaxBullets()),
		senses: make([]scenarios.FighterSenses, objects.in.N),
	}
}

func (b *hybridBattle) stages(update func()) arena.Frame {
	return arena.Frame{
		{Name: "move", Run: b.moveProjectiles}, {Name: "grid", Run: b.radar.Sort}, {Name: "damage", Run: b.damage},
		{Name: "pickups", Run: b.supply}, {Name: "sense", Run: b.sense}, {Name: "update", Run: update},
	}
}

func (b *hybridBattle) damage() {
	b.fly()
	b.wound(b.hits)
}

// fly finds the hits, and returns to the pool the bullets that have hit or are spent.
func (b *hybridBattle) fly() {
	for _, p := range b.projectiles {
		p.aim(b.striker)
	}
	b.hits = b.striker.Strike()
	for _, hit := range b.hits {
		b.projectiles[hit.Bullet].stop()
	}
	flying := b.projectiles[:0]
	for _, p := range b.projectiles {
		if p.wear(b.battle) {
			flying = append(flying, p)
		}
	}
	b.projectiles = flying
}

func (b *battle) wound(hits []arena.Hit) {
	for _, hit := range hits {
		b.fighters[hit.Victim].Body.TakeHit()
		b.fighters[hit.Owner].Record.Hits++
	}
}

func (b *hybridBattle) sense() { b.radar.Sense(b.senses) }

func (b *hybridBattle) update() {
	for i, c := range b.combatants {
		c.react(b.battle, &b.senses[i])
	}
}

func (f *fighter) react(b *battle, senses *scenarios.FighterSenses) {
	if f.Wait > 0 {
		f.awaitRespawn(b)
		return
	}
	f.Pos, f.Senses = b.in.Moved(f.Pos, f.Vel), *senses
	f.act(b)
}

func (p *bullet) aim(striker *arena.Striker) { striker.Aim(p.Pos, p.Shot.Owner) }

func (p *bullet) stop() { p.Shot.Life = 0 }

// wear reports whether the bullet is still in flight after this tick.
func (p *bullet) wear(b *battle) bool {
	if p.Shot.Life--; p.Shot.Life > 0 {
		return true
	}
	b.spare = append(b.spare, p)
	return false
}

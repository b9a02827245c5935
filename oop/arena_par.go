package oop

// arena's hybrid on every core. Each core has a squad: a range of the fighters, and
// a pool for their bullets. To sense, it takes a band of the map instead.
//
//	core 0   grid  fly  wound  pickups  sense  update
//	core 1         fly                  sense  update
//
// What writes to anyone's objects stays on one core. The hot loops are those of oop-hybrid-simd.

import (
	"example.com/dodbench/internal/forms/arena"
	"example.com/dodbench/internal/pool"
	"example.com/dodbench/scenarios"
)

type parallelBattle struct {
	*battle // all fighters; the squads share out its bullets
	radar   *arena.VectorRadar
	workers *pool.Pool
	squads  []*hybridBattle
}

// NewArenaParallel returns the form oop-simd-par of arena, which must be closed.
func NewArenaParallel(in *scenarios.Arena) scenarios.Form[scenarios.ArenaState] {
	b := &parallelBattle{battle: newFusedBattle(in), workers: pool.New(0)}
	senses := make([]scenarios.FighterSenses, in.N)
	b.radar = arena.NewVectorRadar(b.grid)
	parts := b.workers.Parts(in.N, arena.SmallestSquad)
	for part := range parts {
		lo, hi := pool.Span(in.N, parts, part)
		squad := &hybridBattle{battle: b.squad(lo, hi), striker: arena.NewStriker(b.grid, hi-lo), senses: senses[lo:hi]}
		b.squads = append(b.squads, squad)
	}
	onEveryCore := func(job func(part int)) func() { return func() { b.workers.Run(parts, job) } }
	fly := onEveryCore(func(part int) { b.squads[part].moveProjectiles(); b.squads[part].fly() })
	b.Frame = arena.Frame{
		{Name: "grid", Run: b.file},
		{Name: "damage", Run: func() { fly(); b.woundAll() }},
		{Name: "pickups", Run: b.supply},
		{Name: "sense", Run: onEveryCore(func(part int) { b.radar.SenseBand(senses, parts, part) })},
		{Name: "update", Run: onEveryCore(func(part int) { b.squads[part].update() })},
	}
	return b
}

// squad returns a battle of some of the same fighters, with their share of the bullets.
func (b *battle) squad(lo, hi int) *battle {
	return &battle{
		in: b.in, grid: arena.NewInbox(hi - lo), combatants: b.combatants[lo:hi],
		projectiles: b.projectiles[lo:lo:hi], spare: b.spare[lo:hi:hi],
	}
}

func (b *parallelBattle) file() {
	for _, squad := range b.squads {
		b.grid.Take(squad.grid)
	}
	b.radar.Sort()
}

func (b *parallelBattle) woundAll() {
	for _, squad := range b.squads {
		b.wound(squad.hits)
	}
}

func (b *parallelBattle) Snapshot() scenarios.ArenaState {
	s := b.battle.Snapshot()
	for _, squad := range b.squads {
		squad.addBullets(&s)
	}
	return s
}

func (b *parallelBattle) Close() { b.workers.Close() }

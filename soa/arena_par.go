package soa

// arena on every core. Each core has a squad: a range of the rows, and the bullets
// that those fighters have fired. To sense, it takes a band of the map instead.
//
//	core 0   move  grid  fly  wound  pickups  sense  update
//	core 1   move        fly                  sense  update
//
// What writes to anyone's rows stays on one core. The hot loops are those of soa-simd.

import (
	"example.com/dodbench/internal/forms/arena"
	"example.com/dodbench/internal/pool"
	"example.com/dodbench/scenarios"
)

type parallelBattle struct {
	*battle // all rows, and no bullets
	radar   *arena.VectorRadar
	workers *pool.Pool
	squads  []*radarBattle
}

// NewArenaParallel returns the form soa-simd-par of arena, which must be closed.
func NewArenaParallel(in *scenarios.Arena) scenarios.Form[scenarios.ArenaState] {
	b := &parallelBattle{battle: newBattle(in), workers: pool.New(0)}
	b.reserveBullets(0) // the squads have their own
	b.radar = arena.NewVectorRadar(b.grid)
	parts := b.workers.Parts(in.N, arena.SmallestSquad)
	for part := range parts {
		lo, hi := pool.Span(in.N, parts, part)
		squad := &radarBattle{livingBattle: withLists(b.rows(lo, hi)), striker: arena.NewStriker(b.grid, hi-lo)}
		b.squads = append(b.squads, squad)
	}
	onEveryCore := func(job func(part int)) func() { return func() { b.workers.Run(parts, job) } }
	fly := onEveryCore(func(part int) { b.squads[part].fly() })
	b.Frame = arena.Frame{
		{Name: "move", Run: onEveryCore(func(part int) { b.squads[part].move(); b.squads[part].addToGrid() })},
		{Name: "grid", Run: b.file},
		{Name: "damage", Run: func() { fly(); b.woundAll() }},
		{Name: "pickups", Run: b.supply},
		{Name: "sense", Run: onEveryCore(func(part int) { b.radar.SenseBand(b.senses, parts, part) })},
		{Name: "update", Run: onEveryCore(func(part int) { b.squads[part].update() })},
	}
	return b
}

// rows returns a battle on some rows of the same columns, with bullets of its own.
func (b *battle) rows(lo, hi int) *battle {
	part := &battle{
		in: b.in, grid: arena.NewInbox(hi - lo),
		wait: b.wait[lo:hi], badge: b.badge[lo:hi], pos: b.pos[lo:hi], vel: b.vel[lo:hi], senses: b.senses[lo:hi],
		body: b.body[lo:hi], gun: b.gun[lo:hi], intent: b.intent[lo:hi], record: b.record[lo:hi],
	}
	part.reserveBullets(hi - lo)
	return part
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

// update is the stages that concern each fighter alone. Sensing does not read a
// body, so it may come before regenerate.
func (b *radarBattle) update() {
	b.regenerate()
	b.think()
	b.steer()
	b.shoot()
	b.life()
}

func (b *parallelBattle) Snapshot() scenarios.ArenaState {
	s := b.battle.Snapshot()
	for _, squad := range b.squads {
		squad.addBullets(&s)
	}
	return s
}

func (b *parallelBattle) Close() { b.workers.Close() }

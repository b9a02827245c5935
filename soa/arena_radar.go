package soa

// arena with all the searches of a stage done at once, by way of a list of pairs.
//
//	grid ┬> radar   ─> senses [....]                     by id
//	     └> striker ─> hits   [bullet|victim|owner] ...
//
// The hot loops are in internal/forms/arena: pairs.go and radar_pairs.go, and for
// soa-simd, where eight fighters sense at a time, radar_vectors.go.

import (
	"example.com/dodbench/internal/forms/arena"
	"example.com/dodbench/scenarios"
)

type radarBattle struct {
	*livingBattle
	radar   arena.Radar
	striker *arena.Striker
	hits    []arena.Hit // of this tick
}

// NewArenaRadar returns the form soa-radar of arena.
func NewArenaRadar(in *scenarios.Arena) scenarios.Form[scenarios.ArenaState] {
	columns := newBattle(in)
	return withRadar(columns, arena.NewPairRadar(columns.grid))
}

// NewArenaSIMD returns the form soa-simd of arena.
func NewArenaSIMD(in *scenarios.Arena) scenarios.Form[scenarios.ArenaState] {
	columns := newBattle(in)
	return withRadar(columns, arena.NewVectorRadar(columns.grid))
}

func withRadar(columns *battle, radar arena.Radar) *radarBattle {
	striker := arena.NewStriker(columns.grid, columns.in.MaxBullets())
	b := &radarBattle{livingBattle: withLists(columns), radar: radar, striker: striker}
	b.Frame = arena.NewFrame(b.move, b.file, b.damage, b.supply, b.regenerate, b.sense, b.think, b.steer, b.shoot, b.life)
	return b
}

func (b *radarBattle) file() {
	b.addToGrid()
	b.radar.Sort()
}

func (b *radarBattle) sense() { b.radar.Sense(b.senses) }

func (b *radarBattle) damage() {
	b.fly()
	b.wound(b.hits)
}

// fly finds the hits, and drops the bullets that have hit or are spent.
func (b *radarBattle) fly() {
	striker, pos, vel, shots := b.striker, b.bulletPos, b.bulletVel, b.shots
	for i := range shots {
		striker.Aim(pos[i], shots[i].Owner)
	}
	b.hits = striker.Strike()
	for _, hit := range b.hits {
		shots[hit.Bullet].Life = 0
	}
	flying := 0
	for i, shot := range shots {
		shot.Life--
		pos[flying], vel[flying], shots[flying] = pos[i], vel[i], shot
		flying += arena.OneIf(shot.Life > 0)
	}
	b.bulletPos, b.bulletVel, b.shots = pos[:flying], vel[:flying], shots[:flying]
}

func (b *battle) wound(hits []arena.Hit) {
	for _, hit := range hits {
		b.body[hit.Victim].TakeHit()
		b.record[hit.Owner].Hits++
	}
}

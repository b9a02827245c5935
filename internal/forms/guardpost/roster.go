package guardpost

import (
	"iter"
	"slices"

	"example.com/dodbench/scenarios"
)

// A Grouping says which squads a form takes together.
type Grouping func([]scenarios.Squad) [][]scenarios.Squad

// BySquad keeps every tree apart.
func BySquad(squads []scenarios.Squad) [][]scenarios.Squad {
	return slices.Collect(slices.Chunk(squads, 1))
}

// ByOrder joins the squads whose trees differ only in their limits.
func ByOrder(squads []scenarios.Squad) [][]scenarios.Squad {
	type shapeAndOrder struct {
		scenarios.SquadShape
		scenarios.SquadOrder
	}
	return groupBy(squads, func(s scenarios.Squad) shapeAndOrder { return shapeAndOrder{s.SquadShape, s.SquadOrder} })
}

// ByShape joins the squads whose trees have the same nodes, in whatever order.
func ByShape(squads []scenarios.Squad) [][]scenarios.Squad {
	return groupBy(squads, func(s scenarios.Squad) scenarios.SquadShape { return s.SquadShape })
}

func groupBy[Key comparable](squads []scenarios.Squad, keyOf func(scenarios.Squad) Key) (groups [][]scenarios.Squad) {
	groupOf := map[Key]int{}
	for _, s := range squads {
		k, known := groupOf[keyOf(s)]
		if !known {
			k, groups = len(groups), append(groups, nil)
			groupOf[keyOf(s)] = k
		}
		groups[k] = append(groups[k], s)
	}
	return groups
}

// Together joins all squads, for a form that has no tree.
func Together(squads []scenarios.Squad) [][]scenarios.Squad { return [][]scenarios.Squad{squads} }

// A Roster is the guards of some squads, numbered from 0 in the order of those.
type Roster struct {
	N      int
	Squads []scenarios.Squad

	// Only where other guards lie between the squads: each guard's id, and the
	// means to gather its senses.
	ids          []int32
	moves        []move
	enemy, noise []uint8
}

// A move copies the senses of 8 guards. What it copies beyond the end of a squad
// is overwritten by the next move.
type move struct{ from, to int32 }

// rostersBetween lines up the guards of all groups, and returns a roster for each
// group of those from place lo up to hi. A squad that lies across an end is cut.
func rostersBetween(groups [][]scenarios.Squad, lo, hi int) (rosters []*Roster) {
	place := 0
	for _, group := range groups {
		var kept []scenarios.Squad
		for _, s := range group {
			from, to := max(lo-place, 0), min(hi-place, s.N)
			if place += s.N; from < to {
				s.First, s.N = s.First+from, to-from
				kept = append(kept, s)
			}
		}
		if kept != nil {
			rosters = append(rosters, newRoster(kept))
		}
	}
	return rosters
}

func newRoster(squads []scenarios.Squad) *Roster {
	var ids []int32
	var moves []move
	for _, s := range squads {
		for a := range s.N {
			if a%8 == 0 {
				moves = append(moves, move{from: int32(s.First + a), to: int32(len(ids))})
			}
			ids = append(ids, int32(s.First+a))
		}
	}
	r := &Roster{N: len(ids), Squads: squads}
	if hasGaps := int(ids[r.N-1]-ids[0]) >= r.N; hasGaps {
		r.ids, r.moves, r.enemy, r.noise = ids, moves, make([]uint8, r.N+64), make([]uint8, r.N+64)
	}
	return r
}

// ID returns the scenario's id of guard a.
func (r *Roster) ID(a int) int {
	if r.ids == nil {
		return r.Squads[0].First + a
	}
	return int(r.ids[a])
}

// all visits each guard, with its squad.
func (r *Roster) all() iter.Seq2[int, *scenarios.Squad] {
	return func(yield func(int, *scenarios.Squad) bool) {
		a := 0
		for k := range r.Squads {
			for end := a + r.Squads[k].N; a < end; a++ {
				if !yield(a, &r.Squads[k]) {
					return
				}
			}
		}
	}
}

// Column returns a byte for each guard, padded to a multiple of 64.
func (r *Roster) Column() []uint8 { return make([]uint8, (r.N+63)&^63) }

// gather picks the roster's senses from those of all guards. A form that regroups
// the guards pays for this copy in every tick.
func (r *Roster) gather(allEnemy, allNoise []uint8) (enemy, noise []uint8) {
	if r.ids == nil {
		return allEnemy[r.Squads[0].First:], allNoise[r.Squads[0].First:]
	}
	enemy, noise = r.enemy, r.noise
	for _, m := range r.moves {
		*(*[8]uint8)(enemy[m.to:]) = [8]uint8(allEnemy[m.from:])
		*(*[8]uint8)(noise[m.to:]) = [8]uint8(allNoise[m.from:])
	}
	return enemy, noise
}

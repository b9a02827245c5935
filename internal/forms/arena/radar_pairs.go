package arena

// The radar in plain Go, on the pipeline of pairs.go. Each fighter looks only at those
// after it in the grid's order, and a pair counts for both, which halves the tests.
//
//	[ . | .   | . ]
//	[ . | * a | a ]     probe a: the rest of its own square, and the next one
//	[ b | b   | b ]     probe b: the three squares below

import "example.com/dodbench/scenarios"

// A PairRadar is the [Radar] in plain Go.
type PairRadar struct {
	pairFinder
	places  []scenarios.Vec2 // by id
	tallies []tally          // in the grid's order
}

// A tally is what a fighter has met so far.
type tally struct {
	enemy Rank
	push  Push
}

// NewPairRadar returns a radar on a grid.
func NewPairRadar(grid *Grid) *PairRadar {
	n := len(grid.entries)
	return &PairRadar{newPairFinder(grid), make([]scenarios.Vec2, n), make([]tally, n)}
}

// Sort sorts the grid, and notes where each fighter is.
func (r *PairRadar) Sort() {
	places := r.places
	for _, e := range r.grid.added {
		places[e.badge.ID] = e.pos
	}
	r.grid.Sort()
}

// Sense tallies all pairs, and then hands out the results.
func (r *PairRadar) Sense(senses []scenarios.FighterSenses) {
	entries := r.grid.entries[:r.grid.Filed()]
	tallies := r.tallies[:len(entries)]
	for i := range entries {
		// Whoever meets no enemy is left with itself, and the way to that is zero.
		tallies[i] = tally{enemy: RankAt(Sight) | Rank(entries[i].badge.ID)}
	}

	for first := 0; first < len(entries); first += batch {
		askers := entries[first:min(first+batch, len(entries))]
		r.probeAhead(askers, first)
		r.meet(r.near(len(askers), Sight), first)
	}

	places := r.places
	for i := range entries {
		e, t := &entries[i], &tallies[i]
		s := &senses[e.badge.ID]
		s.Enemy, s.SeesEnemy, s.Push = places[t.enemy.ID()].Sub(e.pos), t.enemy < RankAt(Sight), t.push.Vec2()
	}
}

// probeAhead sets the probes of a batch that starts at entry first.
func (r *PairRadar) probeAhead(askers []entry, first int) {
	g, starts := r.grid, r.grid.starts
	for i, e := range askers {
		square := g.square(e.pos)
		below := square + g.width
		r.probes[2*i] = probe{e.pos, uint32(first + i + 1), starts[square+2]}
		r.probes[2*i+1] = probe{e.pos, starts[below-1], starts[below+2]}
	}
}

// meet counts each pair of a batch for both its fighters.
func (r *PairRadar) meet(pairs []pair, first int) {
	entries := r.grid.entries
	tallies := r.tallies[:len(entries)]
	for _, p := range pairs {
		i, j := first+p.asker(), p.entry()
		a, b, ofA, ofB := &entries[i], &entries[j], &tallies[i], &tallies[j]
		way := b.pos.Sub(a.pos)
		distanceSq := way.LenSq()
		rankOfA, rankOfB := RankOf(distanceSq, a.badge, b.badge.Team), RankOf(distanceSq, b.badge, a.badge.Team)
		ofA.enemy, ofB.enemy = min(ofA.enemy, rankOfB), min(ofB.enemy, rankOfA)
		if TooClose(distanceSq) {
			ofA.push, ofB.push = ofA.push.Plus(way, distanceSq), ofB.push.Plus(a.pos.Sub(b.pos), distanceSq)
		}
	}
}

package arena

// A search for one fighter is a short loop of uncertain length, and two thirds of
// what it meets is out of sight. A pairFinder turns all the searches of a stage into a
// pipeline of long loops, as a physics engine does with collisions:
//
//	probes      [place|run of entries] ...    where to look: two for each fighter or bullet
//	candidates  [probe|entry] ...             all that are in those runs
//	pairs       [probe|entry] ...             those within reach
//
// The lists hold one batch at a time, and stay in L1. radar_pairs.go makes the probes
// of fighters and uses their pairs, and striker.go those of bullets.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

// batch is how many fighters or bullets are searched for at a time. Their probes are numbered in a byte.
const batch = 128

// A probe asks which of the entries lo to hi-1 are near a place.
type probe struct {
	pos    scenarios.Vec2
	lo, hi uint32
}

// A pair is a probe's number above an entry's, so adding 1 gives the next entry.
type pair uint32

const entryBits = 24 // enough for bt.MaxAgents

func (p pair) probe() uint8 { return uint8(p >> entryBits) }
func (p pair) asker() int   { return int(p >> entryBits / 2) } // within the batch
func (p pair) entry() int   { return int(p % (1 << entryBits)) }

type pairFinder struct {
	grid   *Grid
	probes [2 * batch]probe
	pairs  []pair
}

func newPairFinder(grid *Grid) pairFinder {
	const candidatesEach = 64 // twice what the worst crowding gives
	return pairFinder{grid: grid, pairs: make([]pair, min(len(grid.entries), batch)*candidatesEach)}
}

// near returns the pairs of the probes of some askers. They are valid until the next call.
func (f *pairFinder) near(askers int, reach float32) []pair {
	f.pairs = candidates(f.pairs, f.probes[:2*askers])
	return f.within(f.pairs, reach*reach)
}

// candidates lists every entry of every probe's run. A loop as long as the run would
// mispredict its end, so it writes four at a time, and the next probe overwrites the excess.
func candidates(buffer []pair, probes []probe) []pair {
	list, n := buffer[:cap(buffer)], 0
	for k := range probes {
		first, length := pair(k)<<entryBits|pair(probes[k].lo), int(probes[k].hi-probes[k].lo)
		if room := n + length + 4; room > len(list) {
			list = slices.Grow(list, room)
			list = list[:cap(list)]
		}
		for i := 0; ; {
			four, p := list[n+i:n+i+4], first+pair(i)
			four[0], four[1], four[2], four[3] = p, p+1, p+2, p+3
			if i += 4; i >= length {
				break
			}
		}
		n += length
	}
	return list[:n]
}

// within keeps the pairs whose entry is near enough to their probe.
func (f *pairFinder) within(pairs []pair, reachSq float32) []pair {
	entries, kept := f.grid.entries, 0
	for _, p := range pairs {
		way := entries[p.entry()].pos.Sub(f.probes[p.probe()].pos)
		pairs[kept] = p
		kept += OneIf(way.LenSq() < reachSq)
	}
	return pairs[:kept]
}

// OneIf compiles to no branch. With it a filter can write every row to the end of
// its list, and move the end only past those that stay.
func OneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

package arena

// The radar with vectors. Eight fighters that follow each other in the grid's order
// have nearly the same neighbors. So each takes a lane, and all look at one neighbor
// after another:
//
//	[ . | n | n | n | n | n | . ]
//	[ . | n |***|** |***| n | . ]     three runs of entries, about thirty in all
//	[ . | n | n | n | n | n | . ]
//
// That is about seven times the tests of radar_pairs.go in as many steps, with no list
// to write and read again. The hot loop is in soa/simd/lookout.go.

import (
	"example.com/dodbench/internal/pool"
	"example.com/dodbench/scenarios"
	"example.com/dodbench/soa/simd"
)

// A VectorRadar is the [Radar] with vector instructions.
type VectorRadar struct {
	grid    *Grid
	lookout simd.Lookout
}

// NewVectorRadar returns a radar on a grid.
func NewVectorRadar(grid *Grid) *VectorRadar {
	rows := len(grid.entries) + simd.Watchers // the last eight may overhang the living
	return &VectorRadar{grid, simd.Lookout{
		X: make([]float32, rows), Y: make([]float32, rows), ID: make([]uint32, rows), Team: make([]uint32, rows),
		SightSq: Sight * Sight, SpaceSq: spaceSq, Unit: pushUnit,
	}}
}

// Sort sorts the grid, and copies its entries to the columns that vectors need.
func (r *VectorRadar) Sort() {
	r.grid.Sort()
	entries, l := r.grid.entries[:r.grid.Filed()], &r.lookout
	x, y, id, team := l.X[:len(entries)], l.Y[:len(entries)], l.ID[:len(entries)], l.Team[:len(entries)]
	for i, e := range entries {
		x[i], y[i], id[i], team[i] = e.pos.X, e.pos.Y, e.badge.ID, e.badge.Team
	}
}

// Sense takes the whole map as one band.
func (r *VectorRadar) Sense(senses []scenarios.FighterSenses) { r.SenseBand(senses, 1, 0) }

// SenseBand is Sense for one of some bands of the map. Goroutines may do different
// bands at the same time.
func (r *VectorRadar) SenseBand(senses []scenarios.FighterSenses, bands, band int) {
	g := r.grid
	lo, hi := pool.Span(g.Filed(), bands, band)
	var runs [3]simd.Run
	var found simd.Sightings
	for first := lo; first < hi; first += simd.Watchers {
		watchers := g.entries[first:min(first+simd.Watchers, hi)]
		left, right := g.square(watchers[0].pos)-1, g.square(watchers[len(watchers)-1].pos)+1
		above, below := g.starts[right-g.width+1], g.starts[right+1]
		// Eight that span more than a row of the map have runs that would overlap.
		runs[0] = simd.Run{Lo: g.starts[left-g.width], Hi: above}
		runs[1] = simd.Run{Lo: max(above, g.starts[left]), Hi: below}
		runs[2] = simd.Run{Lo: max(below, g.starts[left+g.width]), Hi: g.starts[right+g.width+1]}
		r.lookout.Survey(first, &runs, &found)
		// These stores miss the cache. Being few, they complete while the next eight search.
		for w := range min(len(watchers), simd.Watchers) {
			s := &senses[watchers[w].badge.ID]
			s.Enemy, s.SeesEnemy = scenarios.Vec2{X: found.WayX[w], Y: found.WayY[w]}, found.DistanceSq[w] < Sight*Sight
			s.Push = Push{found.PushX[w], found.PushY[w]}.Vec2()
		}
	}
}

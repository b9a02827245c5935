package arena

import (
	"math/bits"

	"example.com/dodbench/scenarios"
)

// A Grid finds fighters by position. It is rebuilt in every tick by a counting
// sort, so the fighters of neighboring squares in a row lie side by side.
//
//	starts   [ 0 | 0 | 2 | 2 | 3 ...      by square, with a border of empty ones
//	entries  [ pos,badge | pos,badge | pos,badge ...
//
// No answer depends on the order in which fighters were added. After Sort, any
// number of goroutines may search.
type Grid struct {
	width   int
	starts  []uint32
	added   []entry
	entries []entry
}

type entry struct {
	pos   scenarios.Vec2
	badge scenarios.FighterBadge
}

// NewGrid returns an empty grid with room for all of the input's fighters.
func NewGrid(in *scenarios.Arena) *Grid {
	width := int(in.Side) + 3 // a position may equal Side
	return &Grid{width, make([]uint32, width*width+1), make([]entry, 0, in.N), make([]entry, in.N)}
}

func (g *Grid) square(pos scenarios.Vec2) int { return (int(pos.Y)+1)*g.width + int(pos.X) + 1 }

// Add notes a fighter for the next Sort.
func (g *Grid) Add(pos scenarios.Vec2, badge scenarios.FighterBadge) {
	g.added = append(g.added, entry{pos, badge})
}

// NewInbox returns a grid that can only be added to. With one each, goroutines
// can add n fighters at the same time.
func NewInbox(n int) *Grid {
	padded := &struct {
		Grid
		_ [128]byte // keeps two inboxes off one cache line
	}{Grid: Grid{added: make([]entry, 0, n)}}
	return &padded.Grid
}

// Take empties an inbox, and notes its fighters for the next Sort.
func (g *Grid) Take(inbox *Grid) {
	g.added, inbox.added = append(g.added, inbox.added...), inbox.added[:0]
}

// Sort replaces the grid's fighters with those added since the last Sort.
func (g *Grid) Sort() {
	starts, entries := g.starts, g.entries
	clear(starts)
	for _, e := range g.added {
		starts[g.square(e.pos)]++
	}
	var end uint32
	for i, count := range starts {
		end += count
		starts[i] = end
	}
	for _, e := range g.added {
		start := &starts[g.square(e.pos)]
		*start--
		entries[*start] = e
	}
	g.added = g.added[:0]
}

// Filed returns how many fighters the last Sort left in the grid.
func (g *Grid) Filed() int { return int(g.starts[len(g.starts)-1]) }

// At returns the ith fighter in the grid's order, which is square by square.
func (g *Grid) At(i int) (scenarios.Vec2, scenarios.FighterBadge) {
	return g.entries[i].pos, g.entries[i].badge
}

// Nearest returns the nearest fighter that is within reach and not of the given
// team. The reach must be below 1.
func (g *Grid) Nearest(pos scenarios.Vec2, reach float32, team uint32) (id uint32, ok bool) {
	best := RankAt(reach)
	left, right := int(pos.X-reach)+1, int(pos.X+reach)+1
	for y := int(pos.Y-reach) + 1; y <= int(pos.Y+reach)+1; y++ {
		for _, e := range g.entries[g.starts[y*g.width+left]:g.starts[y*g.width+right+1]] {
			best = min(best, RankOf(e.pos.Sub(pos).LenSq(), e.badge, team))
		}
	}
	return best.ID(), best < RankAt(reach)
}

// Sense looks at the nine squares around a fighter, which are three runs of entries.
// A loop of uncertain length ends in a misprediction, so one loop takes all three,
// and steps over the gaps between them by arithmetic.
func (g *Grid) Sense(pos scenarios.Vec2, team uint32) (s scenarios.FighterSenses) {
	square, entries := g.square(pos), g.entries
	lo0, hi0 := g.around(square - g.width)
	lo1, hi1 := g.around(square)
	lo2, hi2 := g.around(square + g.width)
	gap0, gap1 := lo1-hi0, lo2-hi1
	last0, last1, end := hi0-1, hi1-gap0-1, hi2-gap0-gap1

	var push Push
	best, nearest := RankAt(Sight), 0
	for k := lo0; k < end; k++ {
		i := k + gap0&onesIfLess(last0, k) + gap1&onesIfLess(last1, k)
		e := &entries[i]
		way := e.pos.Sub(pos)
		distanceSq := way.LenSq()
		if TooClose(distanceSq) {
			push = push.Plus(way, distanceSq)
		}
		rank := RankOf(distanceSq, e.badge, team)
		_, nearer := bits.Sub64(uint64(rank), uint64(best), 0) // Go would make an if a branch here
		best, nearest = min(best, rank), nearest^(nearest^i)&-int(nearer)
	}
	s.Push = push.Vec2()
	if best < RankAt(Sight) {
		s.Enemy, s.SeesEnemy = entries[nearest].pos.Sub(pos), true
	}
	return s
}

// around returns the entries of a square and of those to its left and right.
func (g *Grid) around(square int) (lo, hi int) {
	return int(g.starts[square-1]), int(g.starts[square+2])
}

func onesIfLess(a, b int) int { return (a - b) >> (bits.UintSize - 1) }

// Package arena holds what every form of the arena scenario uses alike: the
// spatial grid, the behavior tree and the names of the stages.
package arena

import (
	"math"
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

// rank orders entries by distance and then by id: the bits of floats that are
// not negative sort as the floats do.
func rank(distanceSq float32, id uint32) uint64 {
	return uint64(math.Float32bits(distanceSq))<<32 | uint64(id)
}

// onesIfEqual lets a search pass over a teammate without a branch, which would
// be mispredicted half of the time.
func onesIfEqual(a, b uint32) uint64 { return uint64((int64(a^b) - 1) >> 63) }

// NoTeam is the team of a search that accepts any fighter.
const NoTeam = math.MaxUint32

// Nearest returns the nearest fighter that is within reach and not of the given
// team. The reach must be below 1.
func (g *Grid) Nearest(pos scenarios.Vec2, reach float32, team uint32) (id uint32, ok bool) {
	limit := rank(reach*reach, 0)
	best := limit
	left, right := int(pos.X-reach)+1, int(pos.X+reach)+1
	for y := int(pos.Y-reach) + 1; y <= int(pos.Y+reach)+1; y++ {
		for _, e := range g.entries[g.starts[y*g.width+left]:g.starts[y*g.width+right+1]] {
			best = min(best, rank(e.pos.Sub(pos).LenSq(), e.badge.ID)|onesIfEqual(e.badge.Team, team))
		}
	}
	return uint32(best), best < limit
}

// Sense looks at the nine squares around a fighter. The pushes are summed as
// integers, whose sum has no order; the fighter's push on itself is zero.
func (g *Grid) Sense(pos scenarios.Vec2, team uint32) (s scenarios.FighterSenses) {
	const unit, space = 1024, scenarios.PersonalSpace * scenarios.PersonalSpace
	limit := rank(1, 0)
	best, nearest := limit, uint32(0)
	var pushX, pushY int32
	middle, entries := g.square(pos), g.entries
	for row := middle - g.width; row <= middle+g.width; row += g.width {
		for i, end := g.starts[row-1], g.starts[row+2]; i < end; i++ {
			e := &entries[i]
			way := e.pos.Sub(pos)
			distanceSq := way.LenSq()
			force := max(0, int32((space-distanceSq)*unit))
			pushX, pushY = pushX-force*int32(way.X*unit), pushY-force*int32(way.Y*unit)
			r := rank(distanceSq, e.badge.ID) | onesIfEqual(e.badge.Team, team)
			_, nearer := bits.Sub64(r, best, 0)
			best, nearest = min(best, r), nearest^(nearest^i)&-uint32(nearer)
		}
	}
	const strength = 64.0 / (unit * unit)
	s.Push = scenarios.Vec2{X: float32(pushX) * strength, Y: float32(pushY) * strength}
	if best < limit {
		s.Enemy, s.SeesEnemy = g.entries[nearest].pos.Sub(pos), true
	}
	return s
}

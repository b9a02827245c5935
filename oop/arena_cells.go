package oop

// The grid of pointers of arena_pointers.go.

import (
	"example.com/dodbench/internal/forms/arena"
	"example.com/dodbench/scenarios"
)

type cells struct {
	width    int
	squares  [][]*fighter // row by row, with a border of empty ones
	fighters []*fighter   // by id
}

// newCells gives each square room for more than is usual, and lays those lists side by side.
func newCells(in *scenarios.Arena, fighters []*fighter) *cells {
	width := int(in.Side) + 3 // a position may equal Side
	c := &cells{width, make([][]*fighter, width*width), fighters}
	room := 4 + 3*in.N/len(c.squares)
	lists := make([]*fighter, room*len(c.squares))
	for i := range c.squares {
		c.squares[i] = lists[i*room:][:0:room]
	}
	return c
}

func (c *cells) square(pos scenarios.Vec2) int { return (int(pos.Y)+1)*c.width + int(pos.X) + 1 }

func (c *cells) clear() {
	for i := range c.squares {
		c.squares[i] = c.squares[i][:0]
	}
}

func (c *cells) add(f *fighter) {
	list := &c.squares[c.square(f.Pos)]
	*list = append(*list, f)
}

// nearest is [arena.Grid.Nearest].
func (c *cells) nearest(pos scenarios.Vec2, reach float32, team uint32) (id uint32, ok bool) {
	best := arena.RankAt(reach)
	left, right := int(pos.X-reach)+1, int(pos.X+reach)+1
	for y := int(pos.Y-reach) + 1; y <= int(pos.Y+reach)+1; y++ {
		for _, list := range c.squares[y*c.width+left : y*c.width+right+1] {
			for _, other := range list {
				best = min(best, arena.RankOf(other.Pos.Sub(pos).LenSq(), other.Badge, team))
			}
		}
	}
	return best.ID(), best < arena.RankAt(reach)
}

// sense is [arena.Grid.Sense].
func (c *cells) sense(pos scenarios.Vec2, team uint32) (s scenarios.FighterSenses) {
	enemy, push := c.survey(pos, team)
	s.Push = push.Vec2()
	if enemy < arena.RankAt(arena.Sight) {
		s.Enemy, s.SeesEnemy = c.fighters[enemy.ID()].Pos.Sub(pos), true
	}
	return s
}

// survey is a function of its own because Go makes a branch of a min whose result
// leads to a load.
func (c *cells) survey(pos scenarios.Vec2, team uint32) (enemy arena.Rank, push arena.Push) {
	enemy = arena.RankAt(arena.Sight)
	middle := c.square(pos)
	for row := middle - c.width; row <= middle+c.width; row += c.width {
		for _, list := range c.squares[row-1 : row+2] {
			for _, other := range list {
				way := other.Pos.Sub(pos)
				distanceSq := way.LenSq()
				if arena.TooClose(distanceSq) {
					push = push.Plus(way, distanceSq)
				}
				enemy = min(enemy, arena.RankOf(distanceSq, other.Badge, team))
			}
		}
	}
	return enemy, push
}

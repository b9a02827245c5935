package model

import (
	"math/bits"
	"slices"
)

// The caches of a Curve have CurveWays ways, and sizes that double from the
// first to the last.
const (
	CurveWays  = 8
	curveFirst = 4 << 10
	curveLast  = 128 << 20
)

// A Point is the misses of one cache since the last Reset.
type Point struct {
	Size         int
	Misses, Cold uint64 // as in Counts
}

// A Curve is caches of many sizes, each of which sees every access.
type Curve struct {
	lineShift       uint32
	caches          []outer
	points, ignored []Point
	length          uint32
}

// NewCurve returns empty caches with a valid line size.
func NewCurve(line int) *Curve {
	c := &Curve{lineShift: uint32(bits.TrailingZeros(uint(line)))}
	for size := max(curveFirst, line*CurveWays); size <= curveLast; size *= 2 {
		c.caches = append(c.caches, newOuter(size/line, CurveWays))
		c.points = append(c.points, Point{Size: size})
	}
	c.ignored = c.Points()
	return c
}

// Points returns the counts, from the smallest cache to the largest.
func (c *Curve) Points() []Point { return slices.Clone(c.points) }

func (c *Curve) reset() {
	for i, p := range c.points {
		c.points[i] = Point{Size: p.Size}
	}
}

func (c *Curve) run(t Trace, counted bool) {
	points := c.ignored
	if counted {
		points = c.points
	}
	for i := range t.Len() {
		switch e := t.At(i); {
		case e.Kind() < Length:
			c.access(e.Value(), uint32(e.Kind()), points)
		case e.Kind() == Length:
			c.length = e.Value()
		case e.Kind() == Range && c.length > 0:
			c.access(e.Value(), c.length, points)
		}
	}
}

func (c *Curve) access(addr, size uint32, points []Point) {
	for line := addr >> c.lineShift; line <= (addr+size-1)>>c.lineShift; line++ {
		for i := range c.caches {
			// Each set splits in two in the next cache, so the most recent line of
			// a set here is the most recent in all larger caches too.
			cache := &c.caches[i]
			if cache.tags[cache.base(line)] == ^line {
				break
			}
			cache.miss(line, &points[i].Misses, &points[i].Cold)
		}
	}
}

package model

import (
	"fmt"
	"math/bits"
)

// Limits of a Geometry.
const (
	minLine, maxLine = 8, 1024
	maxWays          = 1024
	maxSize          = 1 << 30
)

// A Level is one set-associative cache.
type Level struct {
	Size int `json:"size"` // in bytes
	Ways int `json:"ways"`
}

// A Geometry describes three levels of data cache with one line size.
type Geometry struct {
	Line int   `json:"line"` // in bytes
	L1   Level `json:"l1"`
	L2   Level `json:"l2"`
	LL   Level `json:"ll"`
}

// String returns text such as "32 KiB 8-way".
func (l Level) String() string {
	size, unit := l.Size, "B"
	for _, larger := range []string{"KiB", "MiB", "GiB"} {
		if size == 0 || size%1024 != 0 {
			break
		}
		size, unit = size/1024, larger
	}
	return fmt.Sprintf("%d %s %d-way", size, unit, l.Ways)
}

func (g Geometry) String() string {
	return fmt.Sprintf("%d-byte lines, L1 %v, L2 %v, LL %v", g.Line, g.L1, g.L2, g.LL)
}

// Validate reports why g cannot be simulated. The number of sets need not be a
// power of two.
func (g Geometry) Validate() error {
	if g.Line < minLine || g.Line > maxLine || bits.OnesCount(uint(g.Line)) != 1 {
		return fmt.Errorf("the line size is %d; it must be a power of two from %d to %d", g.Line, minLine, maxLine)
	}
	names := [...]string{"L1", "L2", "LL"}
	levels := [...]Level{g.L1, g.L2, g.LL}
	for i, l := range levels {
		switch {
		case l.Ways < 1 || l.Ways > maxWays:
			return fmt.Errorf("%s has %d ways; it must have from 1 to %d", names[i], l.Ways, maxWays)
		case l.Size < 1 || l.Size > maxSize:
			return fmt.Errorf("%s is %v; its size must be above 0 and at most 1 GiB", names[i], l)
		case l.Size%(l.Ways*g.Line) != 0:
			return fmt.Errorf("%s is %v; its size must be a multiple of ways x line size, %d bytes", names[i], l, l.Ways*g.Line)
		case i > 0 && l.Size < levels[i-1].Size:
			return fmt.Errorf("%s (%v) is smaller than %s (%v)", names[i], l, names[i-1], levels[i-1])
		}
	}
	return nil
}

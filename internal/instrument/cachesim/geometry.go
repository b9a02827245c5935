package cachesim

import (
	"errors"
	"fmt"

	"example.com/dodbench/internal/instrument/cachesim/model"
	"example.com/dodbench/internal/instrument/machine"
)

type (
	// A Geometry describes the simulated caches.
	Geometry = model.Geometry
	// A Level is one of them.
	Level = model.Level
)

// DefaultGeometry is the same everywhere, so that figures agree between machines.
func DefaultGeometry() Geometry {
	return Geometry{
		Line: 64,
		L1:   Level{Size: 32 << 10, Ways: 8},
		L2:   Level{Size: 512 << 10, Ways: 8},
		LL:   Level{Size: 8 << 20, Ways: 16},
	}
}

// HostGeometry returns the data caches of this machine. A level whose ways it does
// not tell gets the default's, or the next count that divides it. On a machine with
// two levels, the second is also the last.
func HostGeometry() (Geometry, error) {
	h := machine.HostHierarchy()
	level := func(i int) Level { return Level{Size: h.Levels[i].Size, Ways: h.Levels[i].Ways} }
	return completeGeometry(Geometry{Line: h.Line, L1: level(0), L2: level(1), LL: level(2)})
}

// completeGeometry fills in what a machine does not tell.
func completeGeometry(g Geometry) (Geometry, error) {
	const advice = "give them with --line-size, --l1, --l2 and --ll, in place of --geometry host"
	if g.Line <= 0 || g.L1.Size <= 0 || g.L2.Size <= 0 {
		return Geometry{}, errors.New("this machine does not tell the sizes of its caches; " + advice)
	}
	if g.LL.Size < g.L2.Size {
		g.LL = g.L2
	}
	usual := DefaultGeometry()
	for level, ways := range map[*Level]int{&g.L1: usual.L1.Ways, &g.L2: usual.L2.Ways, &g.LL: usual.LL.Ways} {
		if level.Ways > 0 {
			ways = level.Ways
		}
		for ways*g.Line < level.Size && level.Size%(ways*g.Line) != 0 {
			ways++
		}
		level.Ways = ways
	}
	if err := g.Validate(); err != nil {
		return Geometry{}, fmt.Errorf("this machine's caches cannot be simulated as it describes them: %w; %s", err, advice)
	}
	return g, nil
}

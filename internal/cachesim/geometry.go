package cachesim

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strconv"
	"strings"

	"github.com/klauspost/cpuid/v2"

	"example.com/dodbench/internal/cachesim/model"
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

// HostGeometry returns the data caches of this machine. Only Linux tells their
// ways; elsewhere each level gets the default's, or the next count that divides
// it. On a machine with two levels, the second is also the last.
func HostGeometry() (Geometry, error) {
	if g, err := completeGeometry(sysfsGeometry(os.DirFS("/sys/devices/system/cpu/cpu0/cache"))); err == nil {
		return g, nil
	}
	c := cpuid.CPU.Cache
	return completeGeometry(Geometry{Line: cpuid.CPU.CacheLine, L1: Level{Size: c.L1D}, L2: Level{Size: c.L2}, LL: Level{Size: c.L3}})
}

// sysfsGeometry reads Linux's description of one CPU. What is missing stays 0.
func sysfsGeometry(dir fs.FS) Geometry {
	var g Geometry
	levels := map[string]*Level{"1": &g.L1, "2": &g.L2, "3": &g.LL}
	caches, _ := fs.Glob(dir, "index*")
	for _, cache := range caches {
		read := func(name string) string {
			text, _ := fs.ReadFile(dir, path.Join(cache, name))
			return strings.TrimSpace(string(text))
		}
		level := levels[read("level")]
		if level == nil || read("type") == "Instruction" {
			continue
		}
		level.Size, _ = parseSize(read("size"))
		level.Ways, _ = strconv.Atoi(read("ways_of_associativity"))
		if level == &g.L1 {
			g.Line, _ = strconv.Atoi(read("coherency_line_size"))
		}
	}
	return g
}

// completeGeometry fills in what a machine does not tell.
func completeGeometry(g Geometry) (Geometry, error) {
	const advice = "give them with --line, --l1, --l2 and --ll, in place of --geometry host"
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

package callgrind

import (
	"fmt"
	"math/bits"
	"runtime"

	"example.com/dodbench/internal/instrument"
	"example.com/dodbench/internal/instrument/cachesim"
)

// The units of a result. All are better when lower.
const (
	UnitInstructions = "instructions/op"
	UnitL1           = cachesim.UnitL1
	UnitLL           = cachesim.UnitLL
	UnitCode         = "L1i-misses/op"
	UnitBranches     = "branches/op"
	UnitMispredicts  = cachesim.UnitMispredicts
)

// units says which of callgrind's events add up to each unit.
var units = []struct {
	name   string
	events []string
}{
	{UnitInstructions, []string{"Ir"}},
	{UnitL1, []string{"D1mr", "D1mw"}},
	{UnitLL, []string{"DLmr", "DLmw"}},
	{UnitCode, []string{"I1mr"}},
	{UnitBranches, []string{"Bc", "Bi"}},
	{UnitMispredicts, []string{"Bcm", "Bim"}},
}

func newResult(req instrument.Request, warmUpOps int64, r round) instrument.Result {
	result := instrument.Result{Name: req.Bench, Ops: int(r.ops), WarmUpOps: int(warmUpOps), Functions: map[string]float64{}}
	for _, unit := range units {
		if unit.name == UnitInstructions || !req.OnlyInstructions {
			perOp := float64(r.timed.sum(unit.events...)) / float64(r.ops)
			result.Values = append(result.Values, instrument.Value{Unit: unit.name, PerOp: perOp})
		}
	}
	for function, n := range r.functions {
		result.Functions[function] = float64(n) / float64(r.ops)
	}
	return result
}

// CodeCache is the first-level instruction cache, whatever the geometry.
func CodeCache() cachesim.Level { return cachesim.Level{Size: 32 << 10, Ways: 8} }

func (p *program) Header(g cachesim.Geometry) string {
	header := fmt.Sprintf("goos: linux\ngoarch: %s\npkg: %s\ngo: %s\ninstrument: callgrind\nvalgrind: %s\n"+
		"geometry: %d-byte lines, L1 %v, L1i %v, LL %v\n",
		runtime.GOARCH, p.ImportPath, p.GoVersion, p.valgrind, g.Line, g.L1, CodeCache(), g.LL)
	for _, unit := range units {
		header += "Unit " + unit.name + " better=lower assume=exact\n"
	}
	return header
}

// checkGeometry returns why callgrind cannot model g. It has no L2, and ignores that.
func checkGeometry(g cachesim.Geometry) error {
	const widestRegister = 32
	if g.Line < widestRegister {
		return fmt.Errorf("callgrind needs lines of at least %d bytes, and --line-size is %d", widestRegister, g.Line)
	}
	for i, level := range []cachesim.Level{g.L1, g.LL} {
		if sets := level.Size / level.Ways / g.Line; bits.OnesCount(uint(sets)) != 1 || level.Size == g.Line {
			return fmt.Errorf("callgrind needs a cache of several lines whose number of sets is a power of two, and %v has %d sets; set another with %s",
				level, sets, []string{"--l1", "--ll"}[i])
		}
	}
	return nil
}

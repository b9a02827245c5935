package callgrind

import (
	"fmt"
	"io"
	"math/bits"
	"runtime"
	"strconv"

	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/render/human"
)

// The units of a Result. All are better when lower.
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

// A Result is the steady state of one benchmark.
type Result struct {
	Name      string
	Ops       int // measured
	WarmUpOps int // run before those
	PerOp     map[string]float64
	Functions map[string]float64 // instructions per op, by the function that they are in
}

func newResult(name string, warmUpOps int64, r round) Result {
	result := Result{Name: name, Ops: int(r.ops), WarmUpOps: int(warmUpOps), PerOp: map[string]float64{}, Functions: map[string]float64{}}
	for _, unit := range units {
		result.PerOp[unit.name] = float64(r.timed.sum(unit.events...)) / float64(r.ops)
	}
	for function, n := range r.functions {
		result.Functions[function] = float64(n) / float64(r.ops)
	}
	return result
}

// String returns a line of Go benchmark text, without the newline.
func (r Result) String() string {
	line := fmt.Sprintf("%s\t%8d", r.Name, r.Ops)
	for _, unit := range units {
		v := r.PerOp[unit.name]
		digits := max(4, len(strconv.Itoa(int(v))))
		line += fmt.Sprintf("\t%10s %s", strconv.FormatFloat(human.Round(v, digits), 'f', -1, 64), unit.name)
	}
	return line
}

// CodeCache is the first-level instruction cache, whatever the geometry.
func CodeCache() cachesim.Level { return cachesim.Level{Size: 32 << 10, Ways: 8} }

// WriteHeader writes the lines that go before the program's Results.
func (p *Program) WriteHeader(w io.Writer, g cachesim.Geometry) error {
	header := fmt.Sprintf("goos: linux\ngoarch: %s\npkg: %s\ngo: %s\ninstrument: callgrind\nvalgrind: %s\n"+
		"geometry: %d-byte lines, L1 %v, L1i %v, LL %v\n",
		runtime.GOARCH, p.Package.ImportPath, p.GoVersion, p.Valgrind, g.Line, g.L1, CodeCache(), g.LL)
	for _, unit := range units {
		header += "Unit " + unit.name + " better=lower assume=exact\n"
	}
	_, err := io.WriteString(w, header)
	return err
}

// CheckGeometry returns why callgrind cannot model g. It has no L2, and ignores that.
func CheckGeometry(g cachesim.Geometry) error {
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

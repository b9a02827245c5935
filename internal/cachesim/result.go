package cachesim

import (
	"fmt"
	"io"
	"math"
	"strconv"
)

// The units of a Result in Go benchmark text.
const (
	UnitL1   = "L1-misses/op"
	UnitL2   = "L2-misses/op"
	UnitLL   = "LL-misses/op"
	UnitUsed = "used-B/line"
	UnitCold = "cold-misses/op"
)

// A Result is the simulated steady state of one benchmark.
type Result struct {
	Name      string
	Ops       int // measured
	WarmUpOps int // run before those

	L1, L2, LL float64 // misses per op

	// Cold is the lines per op that were new to a last level which still had
	// room for them. They are left out of LL, and out of L2 if that had room too.
	// In a longer run they are hits if the data fits, and misses if not.
	Cold float64

	// UsedBytes is how many bytes of a line fetched into L1 were touched before
	// it left, on average. It is 0, and means nothing, if no line was fetched.
	UsedBytes float64
}

func newResult(name string, allOps uint64, r round) Result {
	ops := float64(r.ops)
	return Result{
		Name:      name,
		Ops:       int(r.ops),
		WarmUpOps: int(allOps - r.ops),
		L1:        float64(r.counts.L1) / ops,
		L2:        float64(r.counts.L2-r.counts.ColdL2) / ops,
		LL:        float64(r.counts.LL-r.counts.ColdLL) / ops,
		Cold:      float64(r.counts.ColdLL) / ops,
		UsedBytes: float64(r.counts.UsedBytes) / float64(max(r.counts.L1, 1)),
	}
}

// String returns a line of Go benchmark text, without the newline. It leaves
// out UnitUsed if no line was fetched, and UnitCold if it is 0.
func (r Result) String() string {
	line := fmt.Sprintf("%s\t%8d\t%10s %s\t%10s %s\t%10s %s", r.Name, r.Ops,
		decimal(r.L1), UnitL1, decimal(r.L2), UnitL2, decimal(r.LL), UnitLL)
	if r.L1 > 0 {
		line += fmt.Sprintf("\t%6s %s", decimal(r.UsedBytes), UnitUsed)
	}
	if r.Cold > 0 {
		line += fmt.Sprintf("\t%8s %s", decimal(r.Cold), UnitCold)
	}
	return line
}

// decimal keeps the whole part and at least four significant digits.
func decimal(v float64) string {
	if v == math.Trunc(v) {
		return strconv.FormatFloat(v, 'f', 0, 64)
	}
	return strconv.FormatFloat(v, 'f', max(0, 3-int(math.Floor(math.Log10(v)))), 64)
}

// WriteHeader writes the lines that go before the program's Results: they say
// that the figures are simulated, and how, and which direction is better.
func (p *Program) WriteHeader(w io.Writer, g Geometry) error {
	_, err := fmt.Fprintf(w, `goos: wasip1
goarch: wasm
pkg: %s
go: %s
instrument: simulated cache
geometry: %v
Unit %s better=lower assume=exact
Unit %s better=lower assume=exact
Unit %s better=lower assume=exact
Unit %s better=higher assume=exact
Unit %s better=lower assume=exact
`, p.Package.ImportPath, p.GoVersion, g, UnitL1, UnitL2, UnitLL, UnitUsed, UnitCold)
	return err
}

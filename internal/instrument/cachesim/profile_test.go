package cachesim

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"example.com/dodbench/internal/instrument/cachesim/symbolizer"
	"example.com/dodbench/internal/testutil/filetest"
)

// comment returns the comment at the end of a frame's line, in the file itself.
func comment(t *testing.T, f Frame) string {
	t.Helper()
	if f.Line == 0 || f.Path == "" {
		return ""
	}
	text := filetest.Read(t, f.Path)
	_, after, _ := strings.Cut(strings.Split(text, "\n")[f.Line-1], "// ")
	return strings.TrimSpace(after)
}

func TestLinesAndStacks(t *testing.T) {
	t.Parallel()
	const n = 4096
	got := simulate(t, Request{Bench: "BenchmarkLines", Profile: true})
	if got.Warning != nil {
		t.Error(got.Warning)
	}
	lines, total := map[string]Line{}, 0.0
	for _, l := range got.Lines {
		lines[comment(t, l.Frame)] = l
		total += l.L1
	}
	if total != got.L1 {
		t.Errorf("the lines have %v misses, and the result %v", total, got.L1)
	}
	for name, want := range map[string]Line{
		"inlined twice": {Cost: Cost{L1: 2 * n, WastedBytes: 2 * n * 56}},
		"store":         {Cost: Cost{L1: n, WastedBytes: n * 56}},
		"wider store":   {Cost: Cost{L1: n, WastedBytes: n * 48}},
		"other package": {Cost: Cost{L1: 2 * n, WastedBytes: 2 * n * 56}},
		"copy":          {Cost: Cost{L1: 2 * n}, Via: "runtime.memmove"},
	} {
		checkNear(t, name+": misses", lines[name].L1, want.L1)
		checkNear(t, name+": wasted bytes", math.Floor(lines[name].WastedBytes/n)*n, want.WastedBytes)
		if lines[name].Via != want.Via {
			t.Errorf("%s: got %+v", name, lines[name])
		}
	}
	if l := lines["look-up"]; l.L1 < n || l.Scattered < 0.9*n || !strings.HasPrefix(l.Via, "runtime.mapaccess") {
		t.Errorf("look-up: got %+v", l)
	}

	stacks := map[string]float64{}
	for _, s := range got.Samples {
		var comments []string
		for _, f := range s.Stack {
			if c := comment(t, f); c != "" {
				comments = append(comments, c)
			}
		}
		stacks[strings.Join(comments, " < ")] += s.L1
	}
	for stack, want := range map[string]float64{
		"inlined twice < first call < outer call":  n,
		"inlined twice < second call < outer call": n,
		"other package < goroutine":                2 * n,
	} {
		checkNear(t, stack, stacks[stack], want)
	}
}

func TestProfileChangesNoCount(t *testing.T) {
	t.Parallel()
	const name = "BenchmarkStyle/N/no_reset"
	plain, got := simulate(t, Request{Bench: name}), simulate(t, Request{Bench: name, Profile: true})
	if l := got.Lines[0]; l.Function != "example.com/fixture/kernels.touch" || l.Line == 0 {
		t.Errorf("the worst line is %+v", l)
	}
	if got.Lines, got.Samples = nil, nil; !reflect.DeepEqual(got, plain) {
		t.Errorf("got\n%v, and without a profile\n%v", got, plain)
	}
}

func TestFunctionsStandInForLinesThatDoNotCheckOut(t *testing.T) {
	t.Parallel()
	prog := kernels(t)
	const name = "example.com/fixture/kernels.BenchmarkPages"
	wrong := name + " STEXT size=1\n\t0x0000 00000 (example.com/fixture/kernels/lines_test.go:1)\tI64Load\t$0\n"
	m, err := symbolizer.New(prog.traced, prog.toolchain.source)
	if err != nil {
		t.Fatal(err)
	}
	if err := m.AddListing([]byte(wrong)); err == nil || !strings.Contains(err.Error(), "in 0 of 1 functions") {
		t.Errorf("the wrong listing gave %v", err)
	}
	other := &Program{Package: prog.Package, runtime: prog.runtime, compiled: prog.compiled, traced: prog.traced, symbols: &symbols{Map: m}}
	got, err := other.Run(t.Context(), Request{Bench: "BenchmarkPages", Profile: true})
	if err != nil {
		t.Fatal(err)
	}
	if l := got.Lines[0]; l.Function != "example.com/fixture/kernels.BenchmarkPages" || l.Line != 0 {
		t.Errorf("got %+v", l)
	}
}

func TestCurveDropsAtTheWorkingSet(t *testing.T) {
	t.Parallel()
	got := simulate(t, Request{Bench: "BenchmarkColumns", Curve: true})
	if p := got.Curve[3]; p.Size != 32<<10 || p.Misses != got.L1 {
		t.Errorf("the curve has %+v, and L1 %v", p, got.L1)
	}
	for _, p := range got.Curve {
		if fits := p.Size >= 6*4*65536; fits && p.Misses > 1 || !fits && math.Abs(p.Misses-0.375*65536) > 10 {
			t.Errorf("got %+v", p)
		}
	}
}

func TestMispredictions(t *testing.T) {
	const n = 65536
	for name, want := range map[string]float64{
		"half":           0.5,
		"eighth":         7.0 / 50, // a two-bit counter misses pq/(1-2pq) of the time
		"sorted":         0,
		"periodic":       0,
		"select":         0,
		"calls":          0.75,
		"periodic_calls": 0,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if got := simulate(t, Request{Bench: "BenchmarkBranch/" + name}).Mispredicts / n; math.Abs(got-want) > 0.02*want+0.001 {
				t.Errorf("got %v for each value, want %v", got, want)
			}
		})
	}
}

func TestStreamsAndPages(t *testing.T) {
	const n = 65536
	for name, want := range map[string]struct{ streamed, scattered, tlb float64 }{
		"Pointers": {streamed: n / 4, scattered: n, tlb: -1},
		"Copy":     {streamed: n},
		"Pages":    {streamed: 4096, tlb: 4096},
		"Clear":    {streamed: 4 * n, tlb: 4096},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := simulate(t, Request{Bench: "Benchmark" + name})
			checkNear(t, UnitStreamed, got.Streamed, want.streamed)
			if math.Abs(got.Scattered-want.scattered) > 0.01*got.L1 {
				t.Errorf("got %v", got)
			}
			if want.tlb >= 0 {
				checkNear(t, UnitTLB, got.TLB, want.tlb)
			}
		})
	}
}

// Instructions follow the work, whatever the style of the benchmark.
func TestInstructions(t *testing.T) {
	t.Parallel()
	one := simulate(t, Request{Bench: "BenchmarkStyle/loop"}).Instructions
	if perLine := one / 4096; perLine < 10 || perLine > 40 {
		t.Errorf("%v instructions to add one to an element", perLine)
	}
	for _, style := range []string{"loop_paused", "N/reset", "N/no_reset", "N/paused"} {
		checkNear(t, style, simulate(t, Request{Bench: "BenchmarkStyle/" + style}).Instructions, one)
	}
	checkNear(t, "twice the work", simulate(t, Request{Bench: "BenchmarkStyle/loop", Args: []string{"-scale=2"}}).Instructions, 2*one)
}

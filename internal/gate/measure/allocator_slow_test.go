//go:build slow

package measure

import (
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/instrument/callgrind"
	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/testutil/filetest"
)

// Both sides run this code, and the flag -new is the edit.
const littering = `package litter

import (
	"flag"
	"runtime"
	"strings"
	"testing"
)

var (
	edited  = flag.Bool("new", false, "")
	spare   []*[4]int
	numbers *[4]int
	links   *[4]*int
	text    string
)

func setUp(holes bool) {
	if spare = nil; holes {
		for range 20_000 {
			spare = append(spare, new([4]int), new([4]int))
			spare[len(spare)-1] = nil
		}
	}
	runtime.GC()
}

func litter(n int) { for range n { numbers = new([4]int) } }

//go:noinline
func work(n int) (total int) { for i := range n { total += i * i }; return total }

func either(older, newer int) int { if *edited { return newer }; return older }

func BenchmarkHoles(b *testing.B) { setUp(*edited); for b.Loop() { litter(100) } }
func BenchmarkHolesN(b *testing.B) { setUp(*edited); b.ResetTimer(); for range b.N { litter(100) } }
func BenchmarkWork(b *testing.B) { setUp(false); for b.Loop() { litter(10); work(either(2000, 2070)) } }
func BenchmarkWorkForHoles(b *testing.B) { setUp(!*edited); for b.Loop() { litter(100); work(either(0, 100)) } }

func BenchmarkPointers(b *testing.B) {
	setUp(false)
	for b.Loop() { for range 100 { if *edited { links = new([4]*int) } else { numbers = new([4]int) } } }
}

func BenchmarkLarger(b *testing.B) { for b.Loop() { text = strings.Repeat("ab", either(32, 40)) } }
func BenchmarkCollects(b *testing.B) { for b.Loop() { litter(1); work(50_000); if *edited { runtime.GC() } } }
`

// chooseFewOps saves the simulator's time, by making its choice of a window for it.
func chooseFewOps(t *testing.T, p *program, bench string, packing int) {
	t.Helper()
	c, err := p.count(t.Context(), countKey{instrument: results.Simulated, bench: bench, window: window{2, 32}, packing: packing})
	if err != nil {
		t.Fatal(err)
	}
	p.counts[countKey{instrument: results.Simulated, bench: bench, packing: packing}] = c
}

func TestInstructionsOfBenchmarksThatAllocate(t *testing.T) {
	dir := t.TempDir()
	filetest.Files{"go.mod": "module litter\n\ngo 1.24\n", "litter_test.go": littering}.Write(t, dir)
	var sides pair[*Side]
	var c *Config
	for i, arg := range []string{"-new=false", "-new=true"} {
		c = new(Defaults())
		c.Patterns, c.Args, c.Progress, c.Second = []string{"."}, []string{arg}, io.Discard, c.Second/50
		c.Bench = "Holes|Work|Pointers|Collects"
		side, err := Build(t.Context(), Source{Name: arg, Dir: dir}, c)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = side.Close() })
		sides[i] = side
	}
	// Compare would also profile every regression, which takes far longer.
	m, programs := newComparison(sides[0], sides[1], c, gate.Options{CountsOnly: true}), pairPrograms(sides[0], sides[1])[0]
	t.Cleanup(func() { _, _ = programs[0].release(), programs[1].release() })
	benchmarks := m.addBenchmarks(programs)
	for _, b := range benchmarks {
		for _, p := range programs {
			chooseFewOps(t, p, b.name, map[bool]int{true: 0, false: 1}[b.name == "BenchmarkCollects"])
		}
	}
	if err := m.runSeconds(t.Context(), benchmarks); err != nil {
		t.Fatal(err)
	}
	report, err := m.count(t.Context(), benchmarks)
	if err != nil {
		t.Fatal(err)
	}
	units := map[string]string{results.Simulated: cachesim.UnitInstructions}
	if callgrind.Installed() == nil {
		units[results.Callgrind] = callgrind.UnitInstructions
	}
	m.annotate(report)
	rows, notes := report.Rows, strings.Join(report.Notes, "\n")
	for name, want := range map[string]struct{ regressed, packed bool }{
		"BenchmarkHoles":        {packed: true},
		"BenchmarkHolesN":       {packed: true},
		"BenchmarkWork":         {regressed: true, packed: true},
		"BenchmarkWorkForHoles": {regressed: true, packed: true}, // on the heap that it leaves, it would seem improved
		"BenchmarkPointers":     {regressed: true, packed: true}, // as many objects and bytes, which cost the allocator more
		"BenchmarkCollects":     {regressed: true},
	} {
		for instrument, unit := range units {
			at := slices.IndexFunc(rows, func(r gate.Row) bool {
				return r.Measurement == gate.Measurement{Instrument: instrument, Pkg: "litter", Name: name, Unit: unit}
			})
			if at < 0 {
				t.Fatalf("%s has no %s:\n%s", name, unit, notes)
			}
			if row := rows[at]; (row.Verdict == gate.Regressed) != want.regressed || row.Change() < -0.02 {
				t.Errorf("%s: %s from %v to %v is %s", name, unit, row.Old.Values, row.New.Values, row.Verdict)
			}
		}
		if packed := find(benchmarks, &gate.Row{Measurement: gate.Measurement{Pkg: "litter", Name: name}}).packs; packed != want.packed {
			t.Errorf("%s: packed is %v", name, packed)
		}
	}
	t.Run("growth in another module is named", func(t *testing.T) {
		older, err1 := programs[0].profileAllocations(t.Context(), "BenchmarkLarger", 1000)
		newer, err2 := programs[1].profileAllocations(t.Context(), "BenchmarkLarger", 1000)
		got := blame(older[unitBytes], newer[unitBytes])
		if !regexp.MustCompile(`^mostly at litter_test.go:\d+, which calls strings.Repeat$`).MatchString(got) {
			t.Errorf("got %q (%v, %v)", got, err1, err2)
		}
	})
}

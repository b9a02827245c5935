package gate

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"example.com/dodbench/internal/instrument/cachesim"
)

func TestAllocations(t *testing.T) {
	// Each sample is "bytes/allocations".
	write := func(samples string) (text string) {
		for sample := range strings.FieldsSeq(samples) {
			bytes, allocs, _ := strings.Cut(sample, "/")
			text += fmt.Sprintf("BenchmarkA 100 %s B/op %s allocs/op\n", bytes, allocs)
		}
		return text
	}
	for _, c := range []struct {
		name, older, newer string
		bytes, allocs      Verdict
	}{
		{"from zero", "0/0", "1/1", Regressed, Regressed},
		{"to zero", "8/1 8/1", "0/0 0/0", Improved, Improved},
		{"a steady one more", "2048/7 2048/7", "2048/8 2048/8", Unchanged, Regressed},
		{"one more, seen once", "2048/7", "2048/8", Unchanged, Unchanged},
		{"one more with its bytes", "2048/7", "2056/8", Unchanged, Regressed},
		{"flips on both sides", "64/7 64/7 64/8", "64/8 64/8 64/7", Unchanged, Unchanged},
		{"flips on one side", "64/7 64/7 64/7", "64/8 64/8 64/7", Unchanged, Unchanged},
		{"flips two higher", "64/7 64/7 64/8", "64/9 64/9 64/10", Unchanged, Regressed},
		{"under the threshold", "1000/200 1000/200", "1009/201 1009/201", Unchanged, Unchanged},
		{"larger objects", "1000/3", "1024/3", Regressed, Unchanged},
		{"a byte of truncation", "40/1 40/1", "41/1 41/1", Unchanged, Unchanged},
		{"set-up spread over b.N", "0/0 0/0", "3/0 3/0", Unchanged, Unchanged},
		{"a growing slice", "41/0 41/0 41/0 41/0", "49/0 49/0 49/0 49/0", Unchanged, Unchanged},
		{"a growing slice beside an object", "105/1 107/1 109/1 106/1", "113/1 116/1 114/1 115/1", Unchanged, Unchanged},
		{"a slice of far larger items", "41/0 45/0", "170/0 180/0", Regressed, Unchanged},
		{"every other op", "0/0 0/0", "32/0 32/0", Regressed, Unchanged},
		{"noisy and far apart", "900/90 1100/110", "2000/200 2100/210", Regressed, Regressed},
		{"noisy and close", "64/90 64/110", "64/112 64/115", Unchanged, NotJudged},
		{"noisy and lower", "64/112 64/115", "64/90 64/110", Unchanged, Unchanged},
		{"noisy and significant", "9/90 9/95 9/99 9/104 9/110", "9/112 9/115 9/120 9/125 9/130", Unchanged, Regressed},
		{"noisy and not significant", "9/90 9/95 9/99 9/104 9/130", "9/91 9/98 9/108 9/111 9/120", Unchanged, NotJudged},
		{"noisy and the same", "9/90 9/95 9/99 9/104 9/110", "9/91 9/98 9/99 9/101 9/108", Unchanged, Unchanged},
	} {
		r := judgeText(t, write(c.older), write(c.newer), Options{})
		if bytes, allocs := find(t, r, "A", unitBytes).Verdict, find(t, r, "A", unitAllocs).Verdict; bytes != c.bytes || allocs != c.allocs {
			t.Errorf("%s: B/op is %s and allocs/op %s, want %s and %s", c.name, bytes, allocs, c.bytes, c.allocs)
		}
	}
}

func TestBytesOverTheSameOpsAreNotAmortized(t *testing.T) {
	older, newer := "BenchmarkA 9000 130 B/op 0 allocs/op\n", "BenchmarkA 9000 245 B/op 0 allocs/op\n"
	expect(t, judgeText(t, older, newer, Options{}), 0)
	expect(t, judgeText(t, older, newer, Options{Interleaved: true}), 1)
}

// simulated writes results as the simulator does.
func simulated(t *testing.T, g cachesim.Geometry, samples ...cachesim.Result) string {
	t.Helper()
	var text strings.Builder
	program := cachesim.Program{GoVersion: "go1.26.8"}
	program.Package.ImportPath = "example.test/a"
	text.WriteString(program.Header(g))
	for _, r := range samples {
		r.Name, r.Ops = "BenchmarkA", cmp.Or(r.Ops, 1024)
		fmt.Fprintln(&text, r.Counts())
	}
	return text.String()
}

func TestSimulatedCounts(t *testing.T) {
	type counts = cachesim.Result
	const allocates = "pkg: example.test/a\nBenchmarkA-4 9 64 B/op 1 allocs/op\n"
	for _, c := range []struct {
		name         string
		older, newer counts
		clock, unit  string
		want         Verdict
	}{
		{"2% more work", counts{Instructions: 1000}, counts{Instructions: 1020}, "", cachesim.UnitInstructions, Regressed},
		{"more work while allocating", counts{Instructions: 1000}, counts{Instructions: 1020}, allocates, cachesim.UnitInstructions, Regressed},
		{"under the floor", counts{L1: 78}, counts{L1: 120}, "", cachesim.UnitL1, Unchanged},
		{"at the floor", counts{L1: 78}, counts{L1: 142}, "", cachesim.UnitL1, Regressed},
		{"from zero, under the floor", counts{}, counts{L1: 4}, "", cachesim.UnitL1, Unchanged},
		{"over the floor, under 1%", counts{L1: 65536}, counts{L1: 66000}, "", cachesim.UnitL1, Unchanged},
		{"allocating a little", counts{L1: 1000, Allocated: 64}, counts{L1: 1500, Allocated: 64}, allocates, cachesim.UnitL1, Regressed},
		{"allocating as much", counts{L1: 1000, Allocated: 16000}, counts{L1: 1500, Allocated: 16000}, allocates, cachesim.UnitL1, Unchanged},
		{"a small op", counts{L1: 1, Instructions: 90}, counts{L1: 4, Instructions: 90}, "", cachesim.UnitL1, Regressed},
		{"a small op in a full L1", counts{L1: 0.1, Instructions: 90}, counts{L1: 0.4, Instructions: 90}, "", cachesim.UnitL1, Unchanged},
		{"what a set-up leaves", counts{L1: 100, Ops: 1}, counts{L1: 600, Ops: 1}, "", cachesim.UnitL1, Unchanged},
		{"the size of the last level", counts{L1: 14e4, L2: 14e4, LL: 3e4}, counts{L1: 14e4, L2: 14e4, LL: 4e4}, "", cachesim.UnitLL, Shown},
		{"at the edge of L2", counts{L1: 8000}, counts{L1: 8000, L2: 300}, "", cachesim.UnitL2, Shown},
		{"outgrows L2", counts{L1: 8000, L2: 300}, counts{L1: 16000, L2: 16000}, "", cachesim.UnitL2, Regressed},
		{"far beyond L2", counts{L1: 6e4, L2: 6e4}, counts{L1: 7e4, L2: 7e4}, "", cachesim.UnitL2, Regressed},
		{"a few visits to much data", counts{L1: 1000, L2: 900, LL: 300}, counts{L1: 1000, L2: 900, LL: 500}, "", cachesim.UnitLL, Regressed},
		{"a part of the misses", counts{Scattered: 100}, counts{Scattered: 900}, "", cachesim.UnitScattered, Shown},
	} {
		g := cachesim.DefaultGeometry()
		r := judgeText(t, c.clock+simulated(t, g, c.older), c.clock+simulated(t, g, c.newer), Options{})
		if row := find(t, r, "A", c.unit); row.Verdict != c.want {
			t.Errorf("%s: %s is %s (%s), want %s", c.name, c.unit, row.Verdict, row.Note, c.want)
		}
	}
}

func TestPlacementsAsSamples(t *testing.T) {
	placed := func(misses ...float64) string {
		var samples []cachesim.Result
		for _, m := range misses {
			samples = append(samples, cachesim.Result{L1: m})
		}
		return simulated(t, cachesim.DefaultGeometry(), samples...)
	}
	older := placed(100, 120, 140, 160, 180, 200, 220, 240)
	for want, newer := range map[Verdict]string{
		Shown:     placed(110, 150, 170, 190, 210, 230, 250, 270),
		Regressed: placed(235, 250, 270, 290, 310, 330, 350, 370), // they touch, and are nearer than they are wide
		Unchanged: placed(240, 220, 200, 180, 160, 140, 120, 100),
	} {
		if row := find(t, judgeText(t, older, newer, Options{}), "A", cachesim.UnitL1); row.Verdict != want {
			t.Errorf("%v is %s (%s), want %s", row.New.Values, row.Verdict, row.Note, want)
		}
	}
	// A rule that loosens a limit must not bring new alarms.
	looser := settingsOf(t, "version: 1\nrules:\n- {unit: L1-misses/op, threshold: 3%}")
	expect(t, judgeText(t, older, placed(110, 150, 170, 190, 210, 230, 250, 270), Options{Settings: looser}), 0)
}

func TestGeometry(t *testing.T) {
	usual, small := cachesim.DefaultGeometry(), cachesim.DefaultGeometry()
	small.LL.Size = 1 << 20
	older, newer := cachesim.Result{L1: 2e4, L2: 2e4, LL: 5000}, cachesim.Result{L1: 2e4, L2: 2e4, LL: 7000}
	expect(t, judgeText(t, simulated(t, usual, older), simulated(t, small, newer), Options{}), 2, "different-geometry new.txt:6", "LL 1 MiB")
	expect(t, judgeText(t, simulated(t, usual, older), simulated(t, usual, newer), Options{}), 1)
	expect(t, judgeText(t, simulated(t, small, older), simulated(t, small, newer), Options{}), 0)
}

func TestCallgrind(t *testing.T) {
	write := func(arch string, instructions, misses int) string {
		return fmt.Sprintf("goarch: %s\ninstrument: callgrind\nUnit instructions/op better=lower assume=exact\nUnit L1-misses/op better=lower assume=exact\n"+
			"BenchmarkA 1024 %d instructions/op %d L1-misses/op\n", arch, instructions, misses)
	}
	older := write("amd64", 100000, 20)
	expect(t, judgeText(t, older, write("amd64", 100400, 300), Options{}), 0)
	expect(t, judgeText(t, older, write("amd64", 102000, 20), Options{}), 1)
	expect(t, judgeText(t, older, write("arm64", 102000, 20), Options{}), 2, "arm64")
	asked := settingsOf(t, "version: 1\nrules:\n- {unit: L1-misses/op, threshold: 10%}")
	expect(t, judgeText(t, older, write("amd64", 100400, 300), Options{Settings: asked}), 1)
}

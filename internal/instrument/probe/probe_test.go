package probe

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/dodbench/internal/instrument/machine"
	"example.com/dodbench/internal/results"
)

func TestChaseVisitsEveryLineWithoutAStride(t *testing.T) {
	for lines, lineBytes := range map[int]int{128: 64, 256: 128, 1 << 14: 64} {
		words := make([]uint64, lines*lineBytes/8)
		link(words, lineBytes)
		seen, strides, at := map[uint64]bool{}, map[uint64]int{}, uint64(0)
		for range lines {
			next := chase(words, at, 1)
			seen[next*8/uint64(lineBytes)] = true
			strides[next-at]++
			at = next
		}
		if len(seen) != lines || len(strides) < lines/8 {
			t.Errorf("a cycle of %d lines visits %d, with %d different strides", lines, len(seen), len(strides))
		}
	}
}

// A bandwidth is only right if a pass moves the bytes that it is credited with.
func TestPassUpdatesWhatItClaims(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := Stream{
			Read: rapid.IntRange(0, 17).Draw(t, "read"), Updated: rapid.IntRange(1, 17).Draw(t, "updated"),
			Bytes: rapid.IntRange(1, 1<<17).Draw(t, "bytes"), Cores: 1, Woven: rapid.Bool().Draw(t, "woven"),
		}
		s.ByLine = !s.Woven && rapid.Bool().Draw(t, "by line")
		w := s.walk()
		words, plain := make([]uint64, s.room()/8), make([]uint64, s.room()/8)
		w.pass(words[:w.span()/8])
		w.passGo(plain[:w.span()/8])
		updated := 0
		for _, word := range words {
			if word == 1 {
				updated += 8
			}
		}
		if !slices.Equal(words, plain) || updated != w.blocks*w.block*s.Updated {
			t.Fatalf("%+v updated %d bytes once, or differs from plain Go", w, updated)
		}
	})
}

func TestCeilingsHaveTheKernelsMix(t *testing.T) {
	want := Stream{Read: 5, Updated: 7, Bytes: 48_000, Cores: 2}
	if got := Ceilings(20, 28, 1000, 2); got[0] != want || !got[1].Woven || !got[2].ByLine || got[2].Name() == want.Name() {
		t.Errorf("got %+v, want %+v in each of three patterns", got, want)
	}
}

func TestPlanReachesPastTheCachesWithinMemory(t *testing.T) {
	for spare, largest := range map[uint64]int{0: 256 << 20, 100 << 20: 32 << 20} {
		if p := NewPlan(machine.Caches{L3: 36 << 20}, spare, false); !p.Valid() || slices.Max(p.Sizes) != largest {
			t.Errorf("with %d bytes to spare, the plan is %+v", spare, p)
		}
	}
}

func TestRoundHasEveryProbe(t *testing.T) {
	for _, cores := range []int{1, 3} {
		plan := Plan{SampleTime: time.Microsecond, Sizes: []int{8 << 10, 64 << 10}, Cores: cores, Ceilings: Ceilings(1, 8, 100, cores)}
		text, err := New(plan).Round(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		set, err := results.Read(strings.NewReader(Header()+text), "round")
		if err != nil || set.Warnings != nil || strings.Contains(text, "Sharing") != (cores > 1) {
			t.Fatalf("%v %v:\n%s", err, set.Warnings, text)
		}
		for _, name := range plan.Names() {
			if b := set.Benchmark(name); b.Samples != 1 || b.Values[b.Units[0]][0] <= 0 {
				t.Errorf("%s has %+v", name, b)
			}
		}
	}
}

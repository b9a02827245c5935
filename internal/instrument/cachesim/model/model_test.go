package model

import (
	"encoding/binary"
	"flag"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// traceOf takes events, the oldest first.
func traceOf(events ...Event) (t Trace) {
	for _, e := range slices.Backward(events) {
		t = binary.LittleEndian.AppendUint64(t, uint64(e))
	}
	return t
}

type access struct{ addr, size uint32 }

func (a access) events() []Event {
	if a.size > 0 && a.size < uint32(Length) {
		return []Event{NewEvent(Kind(a.size), 0, a.addr)}
	}
	return []Event{NewEvent(Length, 0, a.size), NewEvent(Range, 0, a.addr)}
}

// naive is the model's definition, a byte at a time.
type naive struct {
	g      Geometry
	sets   [3]map[int][]int     // by level and set: lines, least recent first
	used   map[int]map[int]bool // by counted line of L1: the parts touched
	counts Counts
}

func (n *naive) touch(addr int, counted bool) {
	var ignored Counts
	counts := &ignored
	if counted {
		counts = &n.counts
	}
	misses := [...]*uint64{&counts.L1, &counts.L2, &counts.LL}
	cold := [...]*uint64{new(uint64), &counts.ColdL2, &counts.ColdLL}
	line := addr / n.g.Line
	for i, level := range []Level{n.g.L1, n.g.L2, n.g.LL} {
		index := line % (level.Size / level.Ways / n.g.Line)
		set := n.sets[i][index]
		if at := slices.Index(set, line); at >= 0 {
			n.sets[i][index] = append(slices.Delete(set, at, at+1), line)
			break
		}
		*misses[i]++
		if len(set) == level.Ways {
			set = set[1:]
		} else {
			*cold[i]++
		}
		n.sets[i][index] = append(set, line)
		if i == 0 {
			delete(n.used, line)
			if counted {
				n.used[line] = map[int]bool{}
				counts.WastedBytes += uint64(n.g.Line)
			}
		}
	}
	partSize := max(1, n.g.Line/64)
	if parts := n.used[line]; counted && parts != nil && !parts[addr/partSize] {
		parts[addr/partSize] = true
		counts.WastedBytes -= uint64(partSize)
	}
}

func TestAgainstNaiveModel(t *testing.T) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		g := Geometry{Line: rapid.SampledFrom([]int{64, 64, 8, 16, 32, 128, 256}).Draw(t, "line")}
		size := 0
		for _, level := range []*Level{&g.L1, &g.L2, &g.LL} {
			level.Ways = rapid.IntRange(1, 5).Draw(t, "ways")
			sets := size/(level.Ways*g.Line) + rapid.IntRange(1, 3).Draw(t, "sets")
			size = sets * level.Ways * g.Line
			level.Size = size
		}
		if err := g.Validate(); err != nil {
			t.Fatal(err)
		}
		h := New(g, 1)
		want := naive{g: g, sets: [3]map[int][]int{{}, {}, {}}, used: map[int]map[int]bool{}}
		batch := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) access {
			// Lines 4,181 apart often share a hint.
			base := rapid.SampledFrom([]int{0, 0, 4181 * g.Line, 1<<32 - 1<<20}).Draw(t, "base")
			return access{
				addr: uint32(base + rapid.IntRange(0, 2*size).Draw(t, "offset")),
				size: uint32(rapid.SampledFrom([]int{0, 1, 2, 4, 8, g.Line, 3*g.Line + 1}).Draw(t, "size")),
			}
		}), 5, 40)
		apply := func(run func(Trace) uint64, counted bool) func(*rapid.T) {
			return func(t *rapid.T) {
				accesses := batch.Draw(t, "accesses")
				var events []Event
				for _, a := range accesses {
					events = append(events, a.events()...)
					for i := range int(a.size) {
						want.touch(int(a.addr)+i, counted)
					}
				}
				trace := traceOf(events...)
				if n := run(trace); n != uint64(len(accesses)) || n != trace.Accesses() {
					t.Fatalf("%d accesses were taken for %d and %d", len(accesses), n, trace.Accesses())
				}
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"count": apply(h.Count, true),
			"warm":  apply(h.Warm, false),
			"reset": func(*rapid.T) {
				h.Reset()
				want.counts = Counts{}
				clear(want.used)
			},
			"settle": func(t *rapid.T) {
				got := h.Settle()
				clear(want.used)
				if got.TLB, got.ColdTLB, got.Scattered = 0, 0, 0; got != want.counts {
					t.Fatalf("%v: got %+v, want %+v", g, got, want.counts)
				}
			},
		})
	})
}

package model

import (
	"flag"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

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
			}
		}
	}
	partSize := max(1, n.g.Line/64)
	if parts := n.used[line]; parts != nil && !parts[addr/partSize] {
		parts[addr/partSize] = true
		counts.UsedBytes += uint64(partSize)
	}
}

func TestAgainstNaiveModel(t *testing.T) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		g := Geometry{Line: 8 << rapid.IntRange(0, 5).Draw(t, "line")}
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
		h := New(g)
		want := naive{g: g, sets: [3]map[int][]int{{}, {}, {}}, used: map[int]map[int]bool{}}
		batch := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Access {
			// Lines 4,181 apart often share a hint.
			base := rapid.SampledFrom([]int{0, 0, 4181 * g.Line, 1<<32 - 1<<20}).Draw(t, "base")
			return Access{
				Addr: uint32(base + rapid.IntRange(0, 2*size).Draw(t, "offset")),
				Size: uint32(rapid.SampledFrom([]int{0, 1, 2, 4, 8, g.Line, 3*g.Line + 1}).Draw(t, "size")),
			}
		}), 5, 40)
		apply := func(run func([]Access), counted bool) func(*rapid.T) {
			return func(t *rapid.T) {
				accesses := batch.Draw(t, "accesses")
				run(accesses)
				for _, a := range accesses {
					for i := range int(a.Size) {
						want.touch(int(a.Addr)+i, counted)
					}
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
			"": func(t *rapid.T) {
				if h.Counts() != want.counts {
					t.Fatalf("%v: got %+v, want %+v", g, h.Counts(), want.counts)
				}
			},
		})
	})
}

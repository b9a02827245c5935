package scenarios_test

import (
	"slices"
	"testing"

	"example.com/dodbench/internal/forms/species"
	"example.com/dodbench/scenarios"
)

func TestBeastsStartShuffledOnlyIfTheyMorph(t *testing.T) {
	for morphs, sorted := range map[float64]bool{0: true, 1: false} {
		in, err := scenarios.NewBeasts(scenarios.Config{N: 200, Seed: 1, Set: map[string]float64{"morphs": morphs}})
		if err != nil {
			t.Fatal(err)
		}
		if order := in.GroupingOrder(); len(order) != in.N || slices.IsSorted(order) != sorted {
			t.Errorf("with morphs=%v the order is %v", morphs, order)
		}
	}
}

func TestBeastsMorphThinkAndAnswer(t *testing.T) {
	c := scenarios.Config{N: 200, Seed: 1, Set: map[string]float64{"species": 7, "asks": 2, "morphs": 10}}
	in, err := scenarios.NewBeasts(c)
	if err != nil {
		t.Fatal(err)
	}
	forEachForm(t, "beasts", c, func(t *testing.T, f scenarios.Form[scenarios.Herd]) {
		for tick := range 10 {
			before := f.Snapshot()
			f.Tick()
			after, morphed := f.Snapshot(), 0
			for id, got := range after.Beasts {
				want := before.Beasts[id]
				if got.Species != want.Species {
					morphed++
				}
				if species.All[got.Species].Think(&want.BeastMind); got.BeastMind != want.BeastMind || got.Species >= 7 {
					t.Fatalf("tick %d: got %+v, want the mind %+v", tick, got, want.BeastMind)
				}
			}
			if morphed != 20 || len(after.Answers) != 400 {
				t.Fatalf("tick %d has %d morphs and %d answers, want 20 and 400", tick, morphed, len(after.Answers))
			}
			for i, id := range in.Questions(tick) {
				if got, want := after.Answers[i], after.Beasts[id].Species; got != want {
					t.Fatalf("tick %d: beast %d is said to be of species %d, and is of %d", tick, id, got, want)
				}
			}
		}
	})
}

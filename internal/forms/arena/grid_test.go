package arena_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/dodbench/internal/forms/arena"
	"example.com/dodbench/scenarios"
)

// nearest is the search without a grid. Fighter i has id i and team i%2.
func nearest(all []scenarios.Vec2, pos scenarios.Vec2, reach float32, team uint32) (id uint32, ok bool) {
	best := reach * reach
	for i, other := range all {
		if d := other.Sub(pos).LenSq(); d < best && uint32(i%2) != team {
			id, ok, best = uint32(i), true, d
		}
	}
	return id, ok
}

func push(all []scenarios.Vec2, pos scenarios.Vec2) (x, y float64) {
	for _, other := range all {
		way := other.Sub(pos)
		force := 64 * float64(max(0, scenarios.PersonalSpace*scenarios.PersonalSpace-way.LenSq()))
		x, y = x-force*float64(way.X), y-force*float64(way.Y)
	}
	return x, y
}

func TestGridAgreesWithLookingAtEveryone(t *testing.T) {
	in, err := scenarios.NewArena(scenarios.Config{N: 300, Set: map[string]float64{"crowding": 4}})
	if err != nil {
		t.Fatal(err)
	}
	grid, random := arena.NewGrid(in), rand.New(rand.NewPCG(1, 2))
	// Eighths make ties common, and put fighters on borders and on the far edge.
	coordinate := func() float32 { return float32(random.IntN(8*int(in.Side)+1)) / 8 }
	for range 5 {
		all := make([]scenarios.Vec2, in.N-random.IntN(100))
		for _, id := range random.Perm(len(all)) {
			all[id] = scenarios.Vec2{X: coordinate(), Y: coordinate()}
			grid.Add(all[id], scenarios.FighterBadge{ID: uint32(id), Team: uint32(id % 2)})
		}
		grid.Sort()
		for id, pos := range all {
			team := uint32(id % 2)
			var want scenarios.FighterSenses
			if enemy, ok := nearest(all, pos, 1, team); ok {
				want = scenarios.FighterSenses{Enemy: all[enemy].Sub(pos), SeesEnemy: true}
			}
			got := grid.Sense(pos, team)
			x, y := push(all, pos)
			if got.Enemy != want.Enemy || got.SeesEnemy != want.SeesEnemy || math.Hypot(float64(got.Push.X)-x, float64(got.Push.Y)-y) > 0.05 {
				t.Fatalf("fighter %d at %v senses %+v, want %+v with a push of %.2f, %.2f", id, pos, got, want, x, y)
			}
			from := scenarios.Vec2{X: coordinate(), Y: coordinate()}
			for _, team := range []uint32{team, arena.NoTeam} {
				want, wantOK := nearest(all, from, scenarios.PickupReach, team)
				if got, ok := grid.Nearest(from, scenarios.PickupReach, team); ok != wantOK || ok && got != want {
					t.Fatalf("nearest to %v is %d, %v, want %d, %v", from, got, ok, want, wantOK)
				}
			}
		}
	}
}

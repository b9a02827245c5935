package arena_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/dodbench/internal/forms/arena"
	"example.com/dodbench/internal/plumbing/must"
	"example.com/dodbench/scenarios"
)

// forEachCrowd files crowds that the game seldom makes, and calls check on each.
// Fighter i has id i and team i%2.
func forEachCrowd(t *testing.T, check func(t *testing.T, all []scenarios.Vec2, g *arena.Grid, r arena.Radar)) {
	t.Helper()
	in, random := must.Get(scenarios.NewArena(scenarios.Config{N: 600})), rand.New(rand.NewPCG(1, 2))
	eighths := func(limit float32) float32 { return float32(random.IntN(8*int(limit)+1)) / 8 }
	for _, crowd := range []struct {
		name          string
		n             int
		width, height float32
	}{
		{"nobody", 0, 0, 0},
		{"a few to a row", 30, in.Side, in.Side},
		{"ties and edges", in.N, in.Side, in.Side},
		{"one column", 100, 0, in.Side},
		{"more pairs than there is room for", in.N, 1, 1},
	} {
		grid := arena.NewGrid(in)
		radars := map[string]arena.Radar{"pairs": arena.NewPairRadar(grid), "vectors": arena.NewVectorRadar(grid)}
		for name, radar := range radars {
			t.Run(crowd.name+"/"+name, func(t *testing.T) {
				for _, n := range []int{crowd.n, crowd.n / 2} { // the first leaves stale rows
					all := make([]scenarios.Vec2, n)
					for _, id := range random.Perm(n) {
						all[id] = scenarios.Vec2{X: eighths(crowd.width), Y: eighths(crowd.height)}
						grid.Add(all[id], badge(id))
					}
					radar.Sort()
					check(t, all, grid, radar)
				}
			})
		}
	}
}

func badge(id int) scenarios.FighterBadge {
	return scenarios.FighterBadge{ID: uint32(id), Team: uint32(id % 2)}
}

func TestRadarSensesWhatTheGridDoes(t *testing.T) {
	forEachCrowd(t, func(t *testing.T, all []scenarios.Vec2, grid *arena.Grid, radar arena.Radar) {
		senses := make([]scenarios.FighterSenses, len(all))
		radar.Sense(senses)
		for id, got := range senses {
			if want := grid.Sense(all[id], badge(id).Team); got != want {
				t.Fatalf("fighter %d at %v senses %+v, want %+v", id, all[id], got, want)
			}
		}
	})
}

func TestStrikerHitsWhatTheGridFinds(t *testing.T) {
	forEachCrowd(t, func(t *testing.T, all []scenarios.Vec2, grid *arena.Grid, _ arena.Radar) {
		striker := arena.NewStriker(grid, len(all))
		var want []arena.Hit
		for i, pos := range all {
			pos.Y = max(0, pos.Y-1.0/16)
			owner := badge(len(all) - 1 - i)
			striker.Aim(pos, owner)
			if victim, hit := grid.Nearest(pos, scenarios.BulletReach, owner.Team); hit {
				want = append(want, arena.Hit{Bullet: uint32(i), Victim: victim, Owner: owner.ID})
			}
		}
		if got := striker.Strike(); !slices.Equal(got, want) {
			t.Errorf(" got %v\nwant %v", got, want)
		}
	})
}

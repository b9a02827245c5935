package scenarios_test

import (
	"math"
	"slices"
	"testing"

	"example.com/dodbench/dod"
	"example.com/dodbench/scenarios"
)

func newDoors(t *testing.T, n int, subscribed, presses, moves float64) *scenarios.Doors {
	t.Helper()
	set := map[string]float64{"subscribed": subscribed, "presses": presses, "moves": moves}
	in, err := scenarios.NewDoors(scenarios.Config{N: n, Seed: 3, Set: set})
	if err != nil {
		t.Fatal(err)
	}
	return in
}

// doorsInReach tries every door of the level.
func doorsInReach(doors []scenarios.Door, c scenarios.DoorUser) (ids []uint32) {
	for _, d := range doors {
		if d.Room == c.Room && math.Hypot(float64(d.Pos.X-c.Pos.X), float64(d.Pos.Y-c.Pos.Y)) <= 1.5 {
			ids = append(ids, d.ID)
		}
	}
	return ids
}

// A plain model, with no rooms and no subscriptions, runs beside each delivery.
func TestImmediateAndQueuedDeliveryFollowTheRules(t *testing.T) {
	in := newDoors(t, 60, 50, 40, 20)
	immediate, queued := dod.NewDoors(in), dod.NewDoorsQueued(in)
	want, shared := immediate.Snapshot(), 0
	for tick := range 200 {
		for _, move := range in.Moves(tick) {
			want.Characters[move.ID].DoorPlace = move.To
		}
		usedNow := map[uint32]bool{}
		for _, id := range in.Presses(tick) {
			for _, door := range doorsInReach(want.Doors, want.Characters[id]) {
				want.Characters[id].DoorsUsed++
				want.Doors[door].Uses++
				want.Doors[door].Open = want.Doors[door].Uses%2 == 1
				if usedNow[door] {
					shared++
				}
				usedNow[door] = true
			}
		}
		for name, form := range map[string]scenarios.Form[scenarios.DoorsState]{"immediate": immediate, "queued": queued} {
			form.Tick()
			if got := form.Snapshot(); !slices.Equal(got.Characters, want.Characters) || !slices.Equal(got.Doors, want.Doors) {
				t.Fatalf("%s delivery differs from the model after tick %d", name, tick)
			}
		}
	}
	if shared == 0 {
		t.Error("no door was ever used twice in one tick")
	}
}

func TestSubscribedShareIsExact(t *testing.T) {
	for subscribed, want := range map[float64]int{0: 0, 1: 2, 10: 20, 100: 200} {
		form := dod.NewDoors(newDoors(t, 200, subscribed, 5, 100))
		// This goes through the script of moves twice.
		for tick := 0; tick < 600; tick += 25 {
			state, got := form.Snapshot(), 0
			for _, c := range state.Characters {
				reached := len(doorsInReach(state.Doors, c))
				if got += reached; reached > 1 {
					t.Fatalf("character %d can reach %d doors", c.ID, reached)
				}
			}
			if got != want {
				t.Fatalf("subscribed=%v: %d characters are in reach at tick %d, want %d", subscribed, got, tick, want)
			}
			for range 25 {
				form.Tick()
			}
		}
	}
}

func TestPressesAndMovesComeAtTheirRates(t *testing.T) {
	for rate, want := range map[float64]int{0: 0, 0.1: 200, 7: 14_000, 100: 200_000} {
		in, presses, moves := newDoors(t, 200, 10, rate, rate), 0, 0
		for tick := range 1000 {
			ids := slices.Sorted(slices.Values(in.Presses(tick)))
			presses += len(slices.Compact(ids)) // a repeat would come out short
			moves += len(in.Moves(tick))
		}
		if presses != want || moves != want {
			t.Errorf("at %v%%: %d presses and %d moves, want %d of each", rate, presses, moves, want)
		}
	}
}

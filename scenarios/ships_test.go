package scenarios_test

import (
	"math"
	"math/bits"
	"testing"

	"example.com/dodbench/scenarios"
)

func TestShipsRunThePartsTheyHaveAndNoOthers(t *testing.T) {
	c := scenarios.Config{N: 200, Seed: 1, Set: map[string]float64{"refits": 0}}
	forEachForm(t, "ships", c, func(t *testing.T, f scenarios.Form[[]scenarios.Ship]) {
		const ticks = 20
		before := f.Snapshot()
		for range ticks {
			f.Tick()
		}
		combinations := map[scenarios.ShipSlot]bool{}
		for id, got := range f.Snapshot() {
			want := before[id]
			want.X, want.Y = want.X+ticks*want.Engine.DX, want.Y+ticks*want.Engine.DY
			want.Drawn = ticks * (want.Engine.Power + want.Shield.Power)
			want.Shield.Charge = want.Shield.Limit
			want.Turret.Shots, want.Turret.Loaded = ticks*want.Turret.Rate>>16, ticks*want.Turret.Rate&0xffff
			want.Radar.Bearing = ticks * want.Radar.Spin
			if got != want {
				t.Fatalf("got %+v, want %+v", got, want)
			}
			worked := [4]bool{got.X != before[id].X, got.Shield.Charge > 0, got.Turret.Shots > 0, got.Radar.Bearing > 0}
			for slot := range worked {
				if worked[slot] != (got.Has>>slot&1 == 1) {
					t.Fatalf("ship %d has the parts %04b, and of its slots these worked: %v", id, got.Has, worked)
				}
			}
			combinations[got.Has] = true
		}
		if len(combinations) != 16 {
			t.Errorf("%d combinations of parts, want all 16", len(combinations))
		}
	})
}

// The refits of this input repeat after 64 ticks.
func TestRefitsKeepTheShareAndKeepChangingSlots(t *testing.T) {
	const n, fitted = 1024, 0.25
	c := scenarios.Config{N: n, Seed: 1, Set: map[string]float64{"fitted": 100 * fitted, "refits": 100}}
	forEachForm(t, "ships", c, func(t *testing.T, f scenarios.Form[[]scenarios.Ship]) {
		for round := range 4 {
			before, parts, changes := f.Snapshot(), 0, 0
			for range 64 {
				f.Tick()
			}
			for id, s := range f.Snapshot() {
				parts += bits.OnesCount8(uint8(s.Has))
				changes += bits.OnesCount8(uint8(s.Has ^ before[id].Has))
			}
			if share := float64(parts) / (4 * n); math.Abs(share-fitted) > 0.03 || changes < n {
				t.Errorf("round %d: %.2f of the slots hold a part, and %d have changed", round, share, changes)
			}
		}
	})
}

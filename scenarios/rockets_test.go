package scenarios_test

import (
	"errors"
	"slices"
	"testing"

	"example.com/dodbench/internal/suite/catalog"
	"example.com/dodbench/scenarios"
	"example.com/dodbench/soa"
)

// forEachForm runs test on every form of one scenario.
func forEachForm[F any](t *testing.T, scenario string, c scenarios.Config, test func(t *testing.T, form F)) {
	t.Helper()
	s, err := catalog.Find(scenario)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range s.Forms {
		t.Run(f.Name, func(t *testing.T) { test(t, start(t, f, c).Form.(F)) })
	}
}

func rocketIDs(f scenarios.Fleet) []uint32 {
	var ids []uint32
	for _, r := range f.Snapshot() {
		ids = append(ids, r.ID)
	}
	return ids
}

func TestFleetHasFixedCapacityAndSwapsOnRemoval(t *testing.T) {
	forEachForm(t, "rockets", scenarios.Config{N: 5}, func(t *testing.T, f scenarios.Fleet) {
		var extra scenarios.Rocket
		extra.ID = 9
		if err := f.Add(extra); !errors.Is(err, scenarios.ErrFull) {
			t.Errorf("adding to a full fleet: %v", err)
		}
		// Rocket 4 moves into row 1, so the second removal takes it and not rocket 2.
		if err := errors.Join(f.Remove(1), f.Remove(1), f.Add(extra)); err != nil {
			t.Fatal(err)
		}
		if got, want := rocketIDs(f), []uint32{0, 2, 3, 9}; !slices.Equal(got, want) {
			t.Errorf("the fleet holds %v, want %v", got, want)
		}
		for _, row := range []int{-1, 4} {
			if err := f.Remove(row); !errors.Is(err, scenarios.ErrNoRow) {
				t.Errorf("removing row %d of 4: %v", row, err)
			}
		}
	})
}

func TestRocketRules(t *testing.T) {
	const n = 16 // so that vector forms use their kernel
	forEachForm(t, "rockets", scenarios.Config{N: n}, func(t *testing.T, f scenarios.Fleet) {
		cruising := scenarios.Rocket{Mass: 100, Fuel: 100.25, Throttle: 1, Heading: scenarios.Vec3{X: 1}, Vel: scenarios.Vec3{Y: 100}}
		runningDry := scenarios.Rocket{Mass: 300, Fuel: 0.125, Throttle: 0.5, Heading: scenarios.Vec3{Z: -1}}
		cruising.ID, runningDry.ID = 100, 101
		if err := errors.Join(f.Remove(0), f.Remove(0), f.Add(cruising), f.Add(runningDry)); err != nil {
			t.Fatal(err)
		}
		f.Tick()
		cruising.Fuel, cruising.Vel = 100, scenarios.Vec3{X: 2, Y: 99}
		runningDry.Fuel, runningDry.Vel = 500, scenarios.Vec3{Z: -0.25}
		cruising.Pos, runningDry.Pos = cruising.Vel.Scale(1.0/60), runningDry.Vel.Scale(1.0/60)
		if got, want := f.Snapshot()[n-2:], []scenarios.Rocket{cruising, runningDry}; !slices.Equal(got, want) {
			t.Errorf("got  %+v\nwant %+v", got, want)
		}
	})
}

func TestChurnLaunchesItsShare(t *testing.T) {
	c := scenarios.Config{N: 200, Set: map[string]float64{"churn": 0.25}}
	forEachForm(t, "rockets", c, func(t *testing.T, f scenarios.Fleet) {
		for range 100 {
			f.Tick()
		}
		if ids := rocketIDs(f); len(ids) != 200 || slices.Max(ids) != 249 {
			t.Errorf("%d rockets with ids up to %d, want 200 after 50 launches", len(ids), slices.Max(ids))
		}
	})
}

func TestGlobalArraysHoldOneFleetAtATime(t *testing.T) {
	refused := func(n int) (panicked bool) {
		defer func() { panicked = recover() != nil }()
		soa.NewRocketsGlobal(&scenarios.Rockets{N: n}).(interface{ Close() }).Close()
		return false
	}
	first := soa.NewRocketsGlobal(&scenarios.Rockets{N: 3})
	if !refused(2) || len(first.Snapshot()) != 3 {
		t.Error("a second fleet took the arrays of the first")
	}
	first.(interface{ Close() }).Close()
	if refused(2) || !refused(soa.MaxGlobalRockets+1) {
		t.Error("free arrays must take a fleet that fits them, and no other")
	}
}

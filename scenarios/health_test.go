package scenarios_test

import (
	"testing"

	"example.com/dodbench/aos"
	"example.com/dodbench/scenarios"
)

func newHealth(t *testing.T, n int, hurt float64) (*scenarios.Health, scenarios.Form[[]scenarios.Creature]) {
	t.Helper()
	in, err := scenarios.NewHealth(scenarios.Config{N: n, Seed: 3, Set: map[string]float64{"hurt": hurt}})
	if err != nil {
		t.Fatal(err)
	}
	return in, aos.NewHealth(in)
}

// A creature has work in a tick if it starts it unhealthy or is hit in it.
func TestHurtShareIsExactFromTheFirstTick(t *testing.T) {
	for hurt, want := range map[float64]int{0: 0, 0.1: 2, 10: 200, 100: 2000} {
		in, form := newHealth(t, 2000, hurt)
		for tick := range 300 {
			busy := map[uint32]bool{}
			for _, c := range form.Snapshot() {
				if c.Condition != scenarios.Healthy {
					busy[c.ID] = true
				}
			}
			for _, hit := range in.Hits(tick) {
				busy[hit.ID] = true
			}
			if len(busy) != want {
				t.Fatalf("hurt=%v: %d creatures have work in tick %d, want %d", hurt, len(busy), tick, want)
			}
			form.Tick()
		}
	}
}

// One creature is followed through every rule, told here in terms of elapsed time.
func TestHealthRules(t *testing.T) {
	in, form := newHealth(t, 1, 100)
	if form.Snapshot()[0].Condition != scenarios.Healthy {
		t.Fatal("a lone creature's first fight starts at tick 0")
	}
	hp, lastHit, diedAt, deaths := float32(100), 0, -1, 0
	for tick := range 2000 {
		if hits := in.Hits(tick); len(hits) > 0 && diedAt < 0 {
			if hp, lastHit = max(0, hp-hits[0].Damage), tick; hp == 0 {
				diedAt = tick
				deaths++
			}
		}
		switch {
		case diedAt >= 0 && tick-diedAt == 40:
			hp, diedAt = 100, -1
		case diedAt < 0 && tick-lastHit >= 15:
			hp = min(100, hp+2)
		}
		form.Tick()
		if got := form.Snapshot()[0]; got.HP != hp || (got.Condition == scenarios.Dead) != (diedAt >= 0) {
			t.Fatalf("tick %d: %+v, want hp %v", tick, got.Vitals, hp)
		}
	}
	if deaths == 0 {
		t.Error("the creature never died")
	}
}

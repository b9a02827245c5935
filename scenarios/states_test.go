package scenarios_test

import (
	"math"
	"testing"

	"example.com/dodbench/dod"
	"example.com/dodbench/scenarios"
)

func newStates(t *testing.T, n int, transitions float64) (*scenarios.States, scenarios.Form[[]scenarios.Sentry]) {
	t.Helper()
	in, err := scenarios.NewStates(scenarios.Config{N: n, Seed: 3, Set: map[string]float64{"transitions": transitions}})
	if err != nil {
		t.Fatal(err)
	}
	return in, dod.NewStatesByConditions(in)
}

// sentryAfter is the rules as a full truth table: the next state for each state,
// by weak (4), sees (2) and alarmed (1).
func sentryAfter(s scenarios.Sentry, scene scenarios.SentryScene) scenarios.Sentry {
	switch s.State {
	case 0:
		s.Rested++
	case 1:
		s.Gaze, s.Alarm = s.Gaze+1<<26, s.Alarm-1
	case 2:
		s.Pos = s.Pos.Add(scene.Player.Sub(s.Pos).Scale(0.015625))
	case 3:
		s.Pos, s.Alarm = s.Pos.Add(scene.Escape), s.Alarm-1
	}
	column := 0
	for bit, holds := range []bool{s.Alarm >= 1, s.Range <= 299, s.HP <= 29} {
		if holds {
			column += 1 << bit
		}
	}
	s.State = [4][8]scenarios.SentryState{
		{0, 1, 0, 1, 0, 1, 0, 1},
		{0, 1, 2, 2, 0, 1, 3, 3},
		{1, 1, 2, 2, 3, 3, 3, 3},
		{0, 3, 0, 3, 0, 3, 0, 3},
	}[s.State][column]
	return s
}

func TestStateRules(t *testing.T) {
	in, form := newStates(t, 200, 20)
	want, taken := form.Snapshot(), map[[2]scenarios.SentryState]bool{}
	for tick := range 100 {
		for _, cue := range in.Cues(tick) {
			want[cue.ID].SentrySenses = cue.Senses
		}
		form.Tick()
		for id, got := range form.Snapshot() {
			taken[[2]scenarios.SentryState{want[id].State, got.State}] = true
			if want[id] = sentryAfter(want[id], in.Scene(tick)); got != want[id] {
				t.Fatalf("tick %d: %+v, want %+v", tick, got, want[id])
			}
		}
	}
	if len(taken) != 4+7 {
		t.Errorf("want four ways to stay and seven transitions, got %v", taken)
	}
}

// From 30% up, the ticks go round the script's cycle.
func TestTransitionRateHoldsFromTheFirstTick(t *testing.T) {
	const n, windows, ticks = 16384, 3, 12
	for _, percent := range []float64{0.1, 3, 30, 70, 100} {
		_, form := newStates(t, n, percent)
		before := form.Snapshot()
		for window := range windows {
			var transitions, idle float64
			for range ticks {
				form.Tick()
				after := form.Snapshot()
				for id, s := range after {
					if s.State != before[id].State {
						transitions++
					}
					if s.State == scenarios.SentryIdle {
						idle++
					}
				}
				before = after
			}
			want := n * ticks * percent / 100
			if math.Abs(transitions-want) > 4*math.Sqrt(want*(1-percent/100)) {
				t.Errorf("transitions=%v: window %d has %v, want about %.0f", percent, window, transitions, want)
			}
			if share := idle / n / ticks; share < 0.3 || share > 0.37 {
				t.Errorf("transitions=%v: %.2f are idle in window %d, want about a third", percent, share, window)
			}
		}
	}
}

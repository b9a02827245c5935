package scenarios_test

import (
	"slices"
	"testing"

	"example.com/dodbench/scenarios"
)

func TestAlarmSpreadsItsWorkOverTheDelay(t *testing.T) {
	c := scenarios.Config{N: 100, Seed: 1, Set: map[string]float64{"delay": 4}}
	in, err := scenarios.NewAlarm(c)
	if err != nil {
		t.Fatal(err)
	}
	forEachForm(t, "alarm", c, func(t *testing.T, f scenarios.Form[[]scenarios.Lookout]) {
		var covers [2][]uint32
		for alarm := range covers {
			var waiting []int
			for range scenarios.AlarmTicks {
				f.Tick()
				waiting = append(waiting, len(slices.DeleteFunc(f.Snapshot(), func(s scenarios.Lookout) bool { return s.Wait == 0 })))
			}
			if got, want := slices.Compact(waiting), []int{75, 50, 25, 0}; !slices.Equal(got, want) {
				t.Errorf("alarm %d leaves %v lookouts waiting, tick by tick; want %v", alarm, got, want)
			}
			for _, s := range f.Snapshot() {
				covers[alarm] = append(covers[alarm], s.Cover)
				if want := in.ChooseCover(alarm*scenarios.AlarmTicks, s.Pos); s.Cover != want {
					t.Fatalf("after alarm %d lookout %d has cover %d, want %d", alarm, s.ID, s.Cover, want)
				}
			}
		}
		if slices.Equal(covers[0], covers[1]) {
			t.Error("a new alarm changed nobody's cover")
		}
	})
}

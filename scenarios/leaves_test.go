package scenarios_test

import (
	"testing"

	"example.com/dodbench/internal/plumbing/must"
	"example.com/dodbench/scenarios"
	"example.com/dodbench/soa"
)

func TestWorkersWalkTheTableThatTheyNeed(t *testing.T) {
	const workers, ticks = 320, 50
	in := must.Get(scenarios.NewLeaves(scenarios.Config{N: workers, Seed: 1}))
	form := soa.NewLeaves(in)
	var runs [scenarios.LeafActions]int
	changes, lines := 0, map[uint32]bool{}
	for tick := range uint32(ticks) {
		before := form.Snapshot()
		form.Tick()
		for id, got := range form.Snapshot() {
			need, place := before[id].Need, before[id].Place+tick
			for range scenarios.LeafSteps {
				lines[uint32(need)<<9|place>>23] = true // 32 KiB is 512 lines
				place = in.Tables[need].Step(place)
			}
			want := scenarios.Worker{Place: place, Need: scenarios.NextNeed(need, place), Doing: need}
			if got != want {
				t.Fatalf("tick %d: worker %d is %+v, want %+v", tick, id, got, want)
			}
			if runs[need]++; got.Need != need {
				changes++
			}
		}
	}
	for action, count := range runs {
		if even := workers * ticks / len(runs); count < even/2 || count > 2*even {
			t.Errorf("action %d ran %d times, and an even share is %d", action, count, even)
		}
	}
	if share := 100 * changes / (workers * ticks); share < 5 || share > 6 || len(lines) != 512*len(runs) {
		t.Errorf("%d%% of the walks change the need, and they reach %d lines", share, len(lines))
	}
}

package systems_test

import (
	"testing"

	"example.com/dodbench/aos"
	"example.com/dodbench/dod/ecs"
	"example.com/dodbench/internal/forms/arena/systems"
	"example.com/dodbench/internal/suite/statediff"
	"example.com/dodbench/scenarios"
)

// Each list of systems, by pages and by chunks, serves every world here. There are enough fighters for
// several parts, and enough ticks for deaths and respawns.
func TestAnyStorageAndNumberOfWorkersPlaysTheSameGame(t *testing.T) {
	const ticks = 16
	in, err := scenarios.NewArena(scenarios.Config{N: 3500, Seed: 7})
	if err != nil {
		t.Fatal(err)
	}
	plain, lists := aos.NewArena(in), map[string][]ecs.System{"pages": systems.All(in), "chunks": systems.For(in, ecs.Archetype)}
	for range ticks {
		plain.Tick()
	}
	want := plain.Snapshot()
	for loop, all := range lists {
		for _, storage := range []ecs.Storage{ecs.Archetype, ecs.Sparse, ecs.Bitset} {
			for _, workers := range []int{1, 3} {
				w := ecs.NewWorld(storage)
				systems.Populate(w, in)
				schedule, err := ecs.NewSchedule(w, workers, all...)
				if err != nil {
					t.Fatal(err)
				}
				for range ticks {
					schedule.Tick()
				}
				schedule.Close()
				if diff := statediff.First(systems.Snapshot(w), want); diff != "" {
					t.Errorf("%v by %s with %d workers differs from aos at %s", storage, loop, workers, diff)
				}
			}
		}
	}
}

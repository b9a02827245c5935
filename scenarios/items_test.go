package scenarios_test

import (
	"math/bits"
	"testing"

	"example.com/dodbench/aos"
	"example.com/dodbench/scenarios"
)

func newItems(t *testing.T, n int, set map[string]float64) *scenarios.Items {
	t.Helper()
	in, err := scenarios.NewItems(scenarios.Config{N: n, Seed: 5, Set: set})
	if err != nil {
		t.Fatal(err)
	}
	return in
}

func TestItemsKeepToTheirCombinationsAndChurn(t *testing.T) {
	for _, combos := range []int{2, 5, 32, 128} {
		in := newItems(t, 4000, map[string]float64{"combos": float64(combos), "churn": 30, "plain": 25})
		traits, seen := make([]scenarios.ItemTraits, in.N), map[scenarios.ItemTraits]bool{0: true}
		for id := range traits {
			traits[id] = in.Item(id).Traits
		}
		touched := map[uint32]bool{}
		for tick := range 200 { // more than two cycles
			if got := len(in.Changes(tick)); got != 900 {
				t.Fatalf("tick %d has %d changes, want 30%% of 3000", tick, got)
			}
			for _, change := range in.Changes(tick) {
				traits[change.ID] ^= change.Trait
				seen[traits[change.ID]], touched[change.ID] = true, true
				if bits.OnesCount32(uint32(change.Trait)) != 1 || in.Peak(traits[change.ID]) == 0 {
					t.Fatalf("%+v is not one trait, or leads to an unforeseen combination", change)
				}
			}
		}
		// The plain items add a combination, unless all are in use.
		if len(seen) != min(combos+1, 128) || len(touched) != 3000 {
			t.Errorf("combos=%d: %d combinations appear and %d items change", combos, len(seen), len(touched))
		}
	}
}

func TestPickupsWalkAndBreak(t *testing.T) {
	const both = scenarios.ItemHeals | scenarios.ItemWalks | scenarios.ItemBreaks
	in := newItems(t, 500, map[string]float64{"churn": 0})
	form := aos.NewItems(in)
	var healed, broken int64
	combined := 0
	for tick := range 50 {
		before := form.Snapshot()
		form.Tick()
		hero, blast := in.Visits(tick)
		for id, now := range form.Snapshot().Items {
			was := before.Items[id]
			if walks := was.Traits&scenarios.ItemWalks != 0; walks != (now.Pos != was.Pos) {
				t.Fatalf("item %d went from %v to %v, and walks = %v", id, was.Pos, now.Pos, walks)
			}
			if was.Traits&scenarios.ItemHeals != 0 && now.Pos.Sub(hero).LenSq() < 0.01 {
				healed += int64(min(was.Pickup.Charge+1, was.Pickup.Capacity))
			}
			if was.Breakable.HP == 1 && now.Pos.Sub(blast).LenSq() < 0.01 {
				broken++
				if was.Traits&both == both {
					combined++
				}
			}
		}
	}
	want := scenarios.ItemTotals{Healed: healed, Broken: broken}
	if got := form.Snapshot().ItemTotals; got != want || healed == 0 || combined == 0 {
		t.Errorf("totals %+v, want %+v; %d walking pickups were destroyed", got, want, combined)
	}
}

func TestItemKeepsItsOtherPartsThroughAChange(t *testing.T) {
	it := scenarios.Item{ItemLabel: scenarios.ItemLabel{ID: 9}}
	it.Toggle(scenarios.ItemIsWeapon)
	for range it.Weapon.Cooldown + it.Weapon.Period {
		it.Weapon.Update()
	}
	used := it
	it.Toggle(scenarios.ItemIsConsumable)
	if it.Weapon.Dealt != 2*it.Weapon.Damage || it.Consumable.ShelfLife == 0 {
		t.Errorf("got %+v, want a consumable weapon that has struck twice", it)
	}
	if it.Toggle(scenarios.ItemIsConsumable); it != used {
		t.Errorf("got %+v after losing the trait again, want %+v", it, used)
	}
}

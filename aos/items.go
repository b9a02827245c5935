package aos

// items: one fat struct with room for every part, and a bit for each.
//
//	[traits 4|pos 8|Walker|Breakable|Pickup|Weapon|Tool|Consumable|Container|label 32]
//
// Every item is 128 bytes, whatever it has. A tick fetches nearly all of them and
// asks seven questions of each. A change is a bit and one part, in place.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

type fatItems struct {
	in    *scenarios.Items
	tick  int
	state scenarios.ItemsState
}

// NewItems returns the form aos of items.
func NewItems(in *scenarios.Items) scenarios.Form[scenarios.ItemsState] {
	w := &fatItems{in: in, state: scenarios.ItemsState{Items: make([]scenarios.Item, in.N)}}
	for id := range w.state.Items {
		w.state.Items[id] = in.Item(id)
	}
	return w
}

func (w *fatItems) Tick() {
	items, totals := w.state.Items, w.state.ItemTotals
	for _, change := range w.in.Changes(w.tick) {
		items[change.ID].Toggle(change.Trait)
	}
	hero, blast := w.in.Visits(w.tick)
	w.tick++
	for i := range items {
		it := &items[i]
		traits := it.Traits
		if traits&scenarios.ItemWalks != 0 {
			it.Walker.Walk(&it.Pos)
		}
		if traits&scenarios.ItemBreaks != 0 {
			totals.Broken += it.Breakable.Endure(it.Pos, blast)
		}
		if traits&scenarios.ItemHeals != 0 {
			totals.Healed += it.Pickup.Offer(it.Pos, hero)
		}
		if traits&scenarios.ItemIsWeapon != 0 {
			it.Weapon.Update()
		}
		if traits&scenarios.ItemIsTool != 0 {
			it.Tool.Update()
		}
		if traits&scenarios.ItemIsConsumable != 0 {
			it.Consumable.Update()
		}
		if traits&scenarios.ItemIsContainer != 0 {
			it.Container.Update()
		}
	}
	w.state.ItemTotals = totals
}

func (w *fatItems) Snapshot() scenarios.ItemsState {
	return scenarios.ItemsState{Items: slices.Clone(w.state.Items), ItemTotals: w.state.ItemTotals}
}

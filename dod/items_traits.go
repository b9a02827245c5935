package dod

// items, without a library: a packed table for each trait, and a column of positions
// by id. These are sparse sets whose loops walk their own rows.
//
//	walkers  ids [4][4][4] ...   parts [8][8][8] ...   rowOf [-][0][-][1] ...   used only by a change
//	weapons  ids [4][4] ...      parts [16][16] ...    rowOf ...
//	pos      [8][8][8][8] ...    by id
//
// A tick fetches the parts that exist, and an id and a position for the three traits
// that use one. It has seven loops however many combinations there are.

import "example.com/dodbench/scenarios"

// A traitTable has a row for each item with one trait.
type traitTable[Part gainable[Part]] struct {
	ids   []uint32
	parts []Part
	rowOf []uint32 // by id; 1 more than the row, or 0 for none
}

func (t *traitTable[Part]) reserve(in *scenarios.Items, trait scenarios.ItemTraits) {
	most := 0
	for traits := range scenarios.ItemTraits(scenarios.ItemCombinations) {
		if traits&trait != 0 {
			most += in.Peak(traits)
		}
	}
	t.ids, t.parts, t.rowOf = make([]uint32, 0, most), make([]Part, 0, most), make([]uint32, in.N)
}

// toggle gives an item a row, or fills the row that it has with the last.
func (t *traitTable[Part]) toggle(id uint32) {
	if t.rowOf[id] == 0 {
		var part Part
		t.ids, t.parts = append(t.ids, id), append(t.parts, part.For(id))
		t.rowOf[id] = uint32(len(t.ids))
		return
	}
	row, last := t.rowOf[id]-1, len(t.ids)-1
	t.rowOf[t.ids[last]] = row + 1
	t.ids[row], t.parts[row] = t.ids[last], t.parts[last]
	t.ids, t.parts, t.rowOf[id] = t.ids[:last], t.parts[:last], 0
}

type traitTables struct {
	in     *scenarios.Items
	tick   int
	totals scenarios.ItemTotals
	labels []scenarios.ItemLabel // by id
	pos    []scenarios.Vec2

	walkers     traitTable[scenarios.ItemWalker]
	breakables  traitTable[scenarios.ItemBreakable]
	pickups     traitTable[scenarios.ItemPickup]
	weapons     traitTable[scenarios.ItemWeapon]
	tools       traitTable[scenarios.ItemTool]
	consumables traitTable[scenarios.ItemConsumable]
	containers  traitTable[scenarios.ItemContainer]
}

// NewItemsByTrait returns the form dod of items.
func NewItemsByTrait(in *scenarios.Items) scenarios.Form[scenarios.ItemsState] {
	w := &traitTables{in: in, labels: make([]scenarios.ItemLabel, in.N), pos: make([]scenarios.Vec2, in.N)}
	w.walkers.reserve(in, scenarios.ItemWalks)
	w.breakables.reserve(in, scenarios.ItemBreaks)
	w.pickups.reserve(in, scenarios.ItemHeals)
	w.weapons.reserve(in, scenarios.ItemIsWeapon)
	w.tools.reserve(in, scenarios.ItemIsTool)
	w.consumables.reserve(in, scenarios.ItemIsConsumable)
	w.containers.reserve(in, scenarios.ItemIsContainer)
	for id := range in.N {
		it := in.Item(id)
		w.labels[id], w.pos[id] = it.ItemLabel, it.Pos
		for rest := it.Traits; rest != 0; rest &= rest - 1 {
			w.toggle(it.ID, rest&-rest)
		}
	}
	return w
}

func (w *traitTables) Tick() {
	for _, change := range w.in.Changes(w.tick) {
		w.toggle(change.ID, change.Trait)
	}
	hero, blast := w.in.Visits(w.tick)
	w.tick++
	pos, totals := w.pos, w.totals
	walkers, breakables, pickups := w.walkers.parts, w.breakables.parts, w.pickups.parts
	for row, id := range w.walkers.ids[:len(walkers)] {
		walkers[row].Walk(&pos[id])
	}
	for row, id := range w.breakables.ids[:len(breakables)] {
		totals.Broken += breakables[row].Endure(pos[id], blast)
	}
	for row, id := range w.pickups.ids[:len(pickups)] {
		totals.Healed += pickups[row].Offer(pos[id], hero)
	}
	w.totals = totals
	w.keepTime()
}

func (w *traitTables) keepTime() {
	weapons, tools, consumables, containers := w.weapons.parts, w.tools.parts, w.consumables.parts, w.containers.parts
	for row := range weapons {
		weapons[row].Update()
	}
	for row := range tools {
		tools[row].Update()
	}
	for row := range consumables {
		consumables[row].Update()
	}
	for row := range containers {
		containers[row].Update()
	}
}

func (w *traitTables) toggle(id uint32, trait scenarios.ItemTraits) {
	switch trait {
	case scenarios.ItemWalks:
		w.walkers.toggle(id)
	case scenarios.ItemBreaks:
		w.breakables.toggle(id)
	case scenarios.ItemHeals:
		w.pickups.toggle(id)
	case scenarios.ItemIsWeapon:
		w.weapons.toggle(id)
	case scenarios.ItemIsTool:
		w.tools.toggle(id)
	case scenarios.ItemIsConsumable:
		w.consumables.toggle(id)
	case scenarios.ItemIsContainer:
		w.containers.toggle(id)
	}
}

func (w *traitTables) Snapshot() scenarios.ItemsState {
	all := make([]scenarios.Item, len(w.labels))
	for id := range all {
		it := &all[id]
		it.ItemLabel, it.Pos = w.labels[id], w.pos[id]
		w.walkers.save(it, scenarios.ItemWalks, &it.Walker)
		w.breakables.save(it, scenarios.ItemBreaks, &it.Breakable)
		w.pickups.save(it, scenarios.ItemHeals, &it.Pickup)
		w.weapons.save(it, scenarios.ItemIsWeapon, &it.Weapon)
		w.tools.save(it, scenarios.ItemIsTool, &it.Tool)
		w.consumables.save(it, scenarios.ItemIsConsumable, &it.Consumable)
		w.containers.save(it, scenarios.ItemIsContainer, &it.Container)
	}
	return scenarios.ItemsState{Items: all, ItemTotals: w.totals}
}

// save gives it the trait and fills in its part, if it has a row.
func (t *traitTable[Part]) save(it *scenarios.Item, trait scenarios.ItemTraits, part *Part) {
	if row := t.rowOf[it.ID]; row != 0 {
		it.Traits, *part = it.Traits|trait, t.parts[row-1]
	}
}

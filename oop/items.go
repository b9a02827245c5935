package oop

// items: a class for every combination of traits, 128 in all, which a program
// writes into items_classes.go. An object has exactly the parts it needs.
//
//	list  [type|ptr][type|ptr][type|ptr] ...          16 bytes each
//	            |         |         |
//	heap  [label 32|pos 8|Walker|Pickup]              40 to 124 bytes each
//	      [label 32|pos 8|Weapon|Tool|Container]
//
// A tick fetches 16 bytes and most of the object. An object cannot change its
// class, so gaining or losing a trait means a new object.

//go:generate go run ./internal/gen

import "example.com/dodbench/scenarios"

type item interface {
	update(*itemFrame)
	// save copies the object's parts into a zero Item.
	save(*scenarios.Item)
}

// itemBase is what every class inherits.
type itemBase struct {
	label scenarios.ItemLabel
	pos   scenarios.Vec2
}

func baseOf(it *scenarios.Item) itemBase { return itemBase{it.ItemLabel, it.Pos} }

// An itemFrame is what all items share in a tick.
type itemFrame struct {
	in          *scenarios.Items
	tick        int
	hero, blast scenarios.Vec2
	scenarios.ItemTotals
	draft scenarios.Item // of the object being built; a local one would escape to the heap
}

// begin starts a tick and returns its changes.
func (f *itemFrame) begin() []scenarios.ItemChange {
	f.hero, f.blast = f.in.Visits(f.tick)
	f.tick++
	return f.in.Changes(f.tick - 1)
}

func (f *itemFrame) build(id uint32) item {
	f.draft = f.in.Item(int(id))
	return itemClasses[f.draft.Traits](&f.draft)
}

// rebuild returns old's successor, which differs in one trait.
func (f *itemFrame) rebuild(old item, trait scenarios.ItemTraits) item {
	f.draft = scenarios.Item{}
	old.save(&f.draft)
	f.draft.Toggle(trait)
	return itemClasses[f.draft.Traits](&f.draft)
}

type inventory struct {
	itemFrame
	items []item // by id
}

// NewItems returns the forms oop and oop-aged of items.
func NewItems(in *scenarios.Items, heap Heap) scenarios.Form[scenarios.ItemsState] {
	w := &inventory{itemFrame{in: in}, make([]item, in.N)}
	for _, id := range heap.birthOrder(in.Seed, in.N) {
		w.items[id] = w.build(id)
	}
	return w
}

func (w *inventory) Tick() {
	for _, change := range w.begin() {
		w.items[change.ID] = w.rebuild(w.items[change.ID], change.Trait)
	}
	for _, it := range w.items {
		it.update(&w.itemFrame)
	}
}

func (w *inventory) Snapshot() scenarios.ItemsState {
	all := make([]scenarios.Item, len(w.items))
	for id, it := range w.items {
		it.save(&all[id])
	}
	return scenarios.ItemsState{Items: all, ItemTotals: w.ItemTotals}
}

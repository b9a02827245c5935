package oop

// items, with a list for each class, so that the next call is predictable.
//
//	where  [class|row][class|row] ...                 by id, 8 bytes each
//	lists  Pickup        [type|ptr][type|ptr] ...     16 bytes each, and 4 for the id
//	       WalkerPickup  [type|ptr] ...
//
// A tick fetches 16 bytes and most of the object, as before. A change also moves
// the item between two lists. In oop-lists the objects lie in order of id, so a list
// skips through the heap; in oop-sorted they start in the order of the lists.

import "example.com/dodbench/scenarios"

type itemShelf struct {
	items []item
	ids   []uint32
}

type itemPlace struct {
	class scenarios.ItemTraits
	row   uint32
}

type sortedInventory struct {
	itemFrame
	shelves [scenarios.ItemCombinations]itemShelf
	where   []itemPlace
}

// NewItemsInLists returns the form oop-lists of items.
func NewItemsInLists(in *scenarios.Items) scenarios.Form[scenarios.ItemsState] {
	w := &sortedInventory{itemFrame: itemFrame{in: in}, where: make([]itemPlace, in.N)}
	for id := range in.N {
		w.shelve(uint32(id), in.Item(id).Traits, w.build(uint32(id)))
	}
	return w
}

// NewItemsSorted returns the form oop-sorted of items.
func NewItemsSorted(in *scenarios.Items) scenarios.Form[scenarios.ItemsState] {
	w := &sortedInventory{itemFrame: itemFrame{in: in}, where: make([]itemPlace, in.N)}
	for id := range in.N {
		w.shelve(uint32(id), in.Item(id).Traits, nil)
	}
	for _, shelf := range &w.shelves { // allocate in the order of the visits
		for row, id := range shelf.ids {
			shelf.items[row] = w.build(id)
		}
	}
	return w
}

func (w *sortedInventory) Tick() {
	for _, change := range w.begin() {
		class, old := w.take(change.ID)
		w.shelve(change.ID, class^change.Trait, w.rebuild(old, change.Trait))
	}
	for class := range w.shelves {
		for _, it := range w.shelves[class].items {
			it.update(&w.itemFrame)
		}
	}
}

func (w *sortedInventory) shelve(id uint32, class scenarios.ItemTraits, it item) {
	shelf := &w.shelves[class]
	w.where[id] = itemPlace{class, uint32(len(shelf.items))}
	shelf.items, shelf.ids = append(shelf.items, it), append(shelf.ids, id)
}

// take removes an item from its list, whose last item fills the hole.
func (w *sortedInventory) take(id uint32) (scenarios.ItemTraits, item) {
	at := w.where[id]
	shelf := &w.shelves[at.class]
	it, last := shelf.items[at.row], len(shelf.items)-1
	shelf.items[at.row], shelf.ids[at.row] = shelf.items[last], shelf.ids[last]
	w.where[shelf.ids[last]] = at
	shelf.items[last] = nil
	shelf.items, shelf.ids = shelf.items[:last], shelf.ids[:last]
	return at.class, it
}

func (w *sortedInventory) Snapshot() scenarios.ItemsState {
	all := make([]scenarios.Item, len(w.where))
	for id, at := range w.where {
		w.shelves[at.class].items[at.row].save(&all[id])
	}
	return scenarios.ItemsState{Items: all, ItemTotals: w.ItemTotals}
}

package ecs

import "slices"

// Batch operations change every entity that a query selects. Archetype storage
// moves whole columns. The others list the entities first, so that a change
// cannot disturb the search, and then change them one by one.

// DestroyAll destroys every entity that q selects and returns how many.
// It panics if the world is frozen.
func (w *World) DestroyAll(q Query) int {
	w.beginBatch(q)
	before := w.Len()
	// Both loops run backward, so that slots are reused in their old order.
	if w.storage != Archetype {
		for _, e := range slices.Backward(w.list(q)) {
			w.Destroy(e)
		}
		return before - w.Len()
	}
	w.eachTable(q, func(t *table) {
		for _, e := range slices.Backward(t.entities) {
			w.ids.release(e)
		}
		w.tables.dropAll(t)
	})
	return before - w.Len()
}

// AddAll gives the component to every entity that q selects and that lacks it,
// and returns how many. Unlike Add, it leaves existing values alone.
// It panics if the world is frozen.
func (w Writer[T]) AddAll(q Query, value T) (n int) {
	s, world := w.to, w.to.world
	world.beginBatch(q)
	q.excluded |= s.bit
	if s.storage != Archetype {
		entities := world.list(q)
		for _, e := range entities {
			s.add(e, value)
		}
		return len(entities)
	}
	world.eachTable(q, func(t *table) {
		rows := len(t.entities)
		to := world.tables.toggleAll(t, &s.component)
		added := s.arrays[to.array][to.row:][:rows]
		for i := range added {
			added[i] = value
		}
		n += rows
	})
	return n
}

// RemoveAll takes the component from every entity that q selects, and returns
// how many had it. It panics if the world is frozen.
func (w Writer[T]) RemoveAll(q Query) (n int) {
	s, world := w.to, w.to.world
	world.beginBatch(q)
	q.required |= s.bit
	if s.storage != Archetype {
		entities := world.list(q)
		for _, e := range slices.Backward(entities) {
			s.remove(e)
		}
		return len(entities)
	}
	world.eachTable(q, func(t *table) {
		n += len(t.entities)
		world.tables.toggleAll(t, &s.component)
	})
	return n
}

func (w *World) beginBatch(q Query) {
	w.change()
	if q.world != w {
		panic(errForeign)
	}
	if q.isPart() {
		panic(errPart)
	}
}

// list returns the entities that q selects, valid until the next batch operation.
func (w *World) list(q Query) []Entity {
	w.scratch = w.scratch[:0]
	for page := range q.Pages() {
		list := w.scratch
		for row := range page.Rows() {
			list = append(list, row.entity)
		}
		w.scratch = list
	}
	return w.scratch
}

// eachTable calls empty for each occupied table that q selects. That must empty
// the table, and may fill only tables that q does not select.
func (w *World) eachTable(q Query, empty func(*table)) {
	// An emptied table's position goes to the last one, which needs no visit.
	for i := len(w.tables.occupied) - 1; i >= 0; i-- {
		if t := w.tables.occupied[i]; q.admits(t.mask) {
			empty(t)
		}
	}
}

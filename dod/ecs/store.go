package ecs

// This file is where a typed operation meets the three storages. Each function
// branches on a value that never changes, which a processor predicts perfectly.

// find returns e's value, or nil if e is dead or lacks the component.
func (s *store[T]) find(e Entity) *T {
	return inline(func() *T {
		// Only Sparse storage has an index, so its bounds check is the branch too.
		if uint(uint32(e)) < uint(len(s.index)) {
			return s.inSparseSet(e)
		}
		if s.storage == Bitset {
			return s.inBitset(e)
		}
		if s.storage == Archetype {
			return s.inTable(e)
		}
		return nil
	})
}

// inline calls f. The compiler inlines a closure that is called once at ten
// times the size that it allows a function. Left as a call, find would make a
// caller's loop keep its variables in memory, which doubles a lookup's cost.
func inline[T any](f func() T) T { return f() }

func (s *store[T]) add(e Entity, value T) bool {
	w := s.world
	w.change()
	if !w.ids.alive(e) {
		return false
	}
	at := place{row: e.slot()}
	switch s.storage {
	case Bitset:
		s.mark(e.slot())
	case Sparse:
		if w.masks[e.slot()]&s.bit == 0 {
			w.masks[e.slot()] |= s.bit
			s.insert(e)
		}
		at.row = s.rowOf(e)
	case Archetype:
		at = w.tables.add(e, &s.component)
	}
	s.arrays[at.array][at.row] = value
	return true
}

func (s *store[T]) remove(e Entity) bool {
	w := s.world
	w.change()
	if !w.ids.alive(e) {
		return false
	}
	switch s.storage {
	case Bitset:
		if !s.present(e.slot()) {
			return false
		}
		s.unmark(e.slot())
		s.drop(place{row: e.slot()}, e.slot())
	case Sparse:
		if w.masks[e.slot()]&s.bit == 0 {
			return false
		}
		w.masks[e.slot()] &^= s.bit
		s.drop(s.erase(e))
	case Archetype:
		return w.tables.remove(e, &s.component)
	}
	return true
}

package ecs

import "iter"

// A Chunk is a run of one or more entities whose values lie side by side in
// every required component. It, and whatever comes from it, is valid until its loop ends.
type Chunk struct{ span span }

// Chunks iterates by column. A chunk is a table in Archetype storage, a run of
// consecutive slots in Bitset storage, and a run in which the sets have the same
// order in Sparse storage. Long chunks are as fast as plain slices. Where they
// are only a few entities long, [Query.Pages] is faster.
//
//	for chunk := range q.Chunks() {
//		p, v := pos.Column(chunk), vel.Column(chunk)
//		for i := range p {
//			p[i].X += v.At(i).X
//		}
//	}
func (q Query) Chunks() iter.Seq[Chunk] {
	return func(yield func(Chunk) bool) { q.chunks(yield) }
}

// Len returns the number of entities, which is the length of each column.
func (c Chunk) Len() int { return len(c.span.entities) }

// Entities returns the entities, in the order of the columns.
func (c Chunk) Entities() View[Entity] { return View[Entity]{c.span.entities} }

// Column returns the values in a chunk, in place. The chunk's query must require T.
func (w Writer[T]) Column(c Chunk) []T { return w.to.column(&c.span) }

// Column returns the values in a chunk. The chunk's query must require T.
func (r Reader[T]) Column(c Chunk) View[T] { return View[T]{r.from.column(&c.span)} }

// A View is a slice that cannot be written to.
type View[T any] struct{ values []T }

// Len returns the number of values.
func (v View[T]) Len() int { return len(v.values) }

// At returns a copy of value i.
func (v View[T]) At(i int) T { return v.values[i] }

// CopyTo copies values to dst, like the built-in copy, and returns how many.
func (v View[T]) CopyTo(dst []T) int { return copy(dst, v.values) }

func (s *store[T]) column(chunk *span) []T {
	s.admit(chunk)
	n, first := len(chunk.entities), chunk.first
	if s.bit&s.world.tags != 0 {
		return make([]T, n) // takes no memory
	}
	if s.storage == Sparse {
		first.row = s.rowOf(chunk.entities[0])
	}
	// The capacity ends with the chunk, so that append cannot reach past it.
	return s.arrays[first.array][first.row:][:n:n]
}

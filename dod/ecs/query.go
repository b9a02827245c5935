package ecs

import (
	"iter"
	"math"
	"math/bits"
)

// A Query selects the entities that have all of some components and none of
// some others. It is a small value with no state, so it never goes out of date,
// and loops over it may nest or run at the same time. The zero Query selects nothing.
//
// The order of a loop depends on the storage and on the world's history, and is
// the same whenever those are. A loop freezes the world until it ends, however it ends;
// one under [iter.Pull] ends only when it is exhausted or stopped.
type Query struct {
	world              *World
	subject            *Subject
	required, excluded mask

	// A system's part is the candidates [lo, hi) of the query that it was cut
	// from. Without must not renumber them, so cut keeps what that one excluded.
	lo, hi int
	cut    mask
}

// Query returns the query for entities that have all the required components.
// With none, it selects every entity.
func (w *World) Query(required ...Handle) Query { return w.root.Query(required...) }

// Query is like [World.Query], but panics with an [*AccessError] if s did not
// declare one of the components. So does the result's Without.
func (s *Subject) Query(required ...Handle) Query {
	return Query{world: s.world, subject: s, required: s.maskOf(required), hi: math.MaxInt}
}

// Without returns a query that also leaves out entities with any of the components.
func (q Query) Without(excluded ...Handle) Query {
	if q.world != nil {
		q.excluded |= q.subject.maskOf(excluded)
	}
	return q
}

// Count returns the number of entities that q selects.
func (q Query) Count() (n int) {
	q.segments(func(s segment) bool {
		if q.world.storage == Archetype {
			n += s.hi - s.lo
			return true
		}
		for first := s.lo; first < s.hi; first += 64 {
			n += bits.OnesCount64(q.match(s, first))
		}
		return true
	})
	return n
}

// Entities iterates over the selected entities. With Get and Ptr it is the
// plainest loop, and costs a call and a lookup or more for each entity.
// [Query.Pages] and [Query.Chunks] visit the same entities in the same order, faster.
func (q Query) Entities() iter.Seq[Entity] {
	return func(yield func(Entity) bool) { q.entities(yield) }
}

func (q *Query) entities(yield func(Entity) bool) {
	for page := range q.Pages() {
		for row := range page.Rows() {
			if !yield(row.entity) {
				return
			}
		}
	}
}

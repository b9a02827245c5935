package ecs

import (
	"math"
	"math/bits"
)

// Every loop has the same two steps. The storage names candidates, as segments.
// Then match says which of them the query selects, 64 at a time.
//
//	           candidates                           match
//	Archetype  the rows of each table that matches  all
//	Sparse     the members of the smallest set      by each entity's mask
//	Bitset     every slot                           AND of the presence bits

// A roster is a list of candidates: the rows of a table, the members of a sparse
// set, or all slots.
type roster struct {
	entities []Entity
	array    uint32 // the array of each component that has their values
}

// A segment is the candidates entities[lo:hi] of a roster.
type segment struct {
	*roster
	lo, hi int
}

// A span is where a page or a chunk begins. It leaves those four words long,
// the most that the compiler keeps in registers.
type span struct {
	roster   *roster
	required mask
	first    uint32
	version  uint32
}

func (q *Query) span(r *roster, first int) span {
	return span{r, q.required, uint32(first), q.world.version}
}

// admit panics unless every entity that s selects has c, and is still in its place.
func (c *component) admit(s span) {
	if s.required&c.bit == 0 || s.version != c.world.version {
		panic(spanError{c, s.version != c.world.version})
	}
}

func (q *Query) admits(set mask) bool { return set&q.required == q.required && set&q.excluded == 0 }

// segments visits q's candidates with the world frozen, until visit returns false.
func (q *Query) segments(visit func(segment) bool) {
	w := q.world
	if w == nil {
		return
	}
	w.freeze()
	defer w.thaw()
	if w.storage != Archetype {
		candidates := &w.ids.roster
		if w.storage == Sparse && q.required != 0 {
			candidates = w.smallestSet(q.required)
		}
		if hi := min(q.hi, len(candidates.entities)); q.lo < hi {
			visit(segment{candidates, q.lo, hi})
		}
		return
	}
	before := 0 // candidates in earlier tables
	for _, t := range w.tables.occupied {
		if t.mask&q.required != q.required || t.mask&q.cut != 0 {
			continue
		}
		lo, hi := max(q.lo-before, 0), min(q.hi-before, len(t.entities))
		if lo < hi && t.mask&q.excluded == 0 && !visit(segment{&t.roster, lo, hi}) {
			return
		}
		before += len(t.entities)
	}
}

// candidates returns how many entities q has to consider.
func (q *Query) candidates() (n int) {
	q.segments(func(s segment) bool {
		n += s.hi - s.lo
		return true
	})
	return n
}

// part returns q limited to n of its candidates. lo is a multiple of 64.
func (q Query) part(lo, n int) Query {
	q.lo, q.hi, q.cut = lo, lo+n, q.excluded
	return q
}

func (q *Query) isPart() bool { return q.hi != math.MaxInt }

// match returns a bit for each of the 64 candidates from first, set if q selects it.
func (q *Query) match(s segment, first int) uint64 {
	w, page := q.world, s.entities[first:min(first+64, s.hi)]
	switch {
	case w.storage == Archetype:
		return lowBits(len(page))
	case q.required == 0:
		return q.matchSlots(page, first)
	case w.storage == Sparse:
		return q.matchSparse(page)
	default:
		return q.matchBitset(first)
	}
}

// matchSlots serves a query that requires nothing, whose candidates include free slots.
func (q *Query) matchSlots(page []Entity, first int) (hits uint64) {
	w := q.world
	for i, e := range page {
		if int(e.slot()) == first+i && (w.storage == Bitset || q.admits(w.masks[e.slot()])) {
			hits |= 1 << i
		}
	}
	if w.storage == Bitset {
		hits &= q.matchBitset(first)
	}
	return hits
}

// lowBits returns a word with its n lowest bits set, for n up to 64.
func lowBits(n int) uint64 { return 1<<n - 1 }

// pages visits each group of up to 64 candidates in which q selects any.
func (q *Query) pages(yield func(Page) bool) {
	q.segments(func(s segment) bool {
		for first := s.lo; first < s.hi; first += 64 {
			if hits := q.match(s, first); hits != 0 && !yield(Page{q.span(s.roster, first), hits}) {
				return false
			}
		}
		return true
	})
}

// chunks joins the selected candidates into runs.
func (q *Query) chunks(yield func(Chunk) bool) {
	q.segments(func(s segment) bool {
		if q.world.storage == Archetype {
			return q.yieldRun(s, yield)
		}
		run := segment{roster: s.roster}
		for first := s.lo; first < s.hi; first += 64 {
			for hits := q.match(s, first); hits != 0; {
				gap := bits.TrailingZeros64(hits)
				n := bits.TrailingZeros64(^(hits >> gap))
				hits &^= lowBits(gap + n)
				if first+gap != run.hi {
					if !q.yieldRun(run, yield) {
						return false
					}
					run.lo = first + gap
				}
				run.hi = first + gap + n
			}
		}
		return q.yieldRun(run, yield)
	})
}

// yieldRun yields consecutive selected candidates as one chunk, or as several
// if sparse sets hold them in different orders.
func (q *Query) yieldRun(run segment, yield func(Chunk) bool) bool {
	for run.lo < run.hi {
		n := run.hi - run.lo
		if q.world.storage == Sparse && q.required.rest() != 0 {
			n = q.inStep(run.entities[run.lo:run.hi])
		}
		if !yield(Chunk{q.span(run.roster, run.lo), n}) {
			return false
		}
		run.lo += n
	}
	return true
}

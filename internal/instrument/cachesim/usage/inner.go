package usage

import (
	"slices"

	"example.com/dodbench/internal/instrument/cachesim/heap"
)

// Inner returns the use of each named struct that is a member of t, at any depth. A visit
// to t counts as one to each such member that it touches.
func (t *Type) Inner() (inner []*Type) {
	var search func(outer *heap.Type, firstField int)
	search = func(outer *heap.Type, firstField int) {
		for i, m := range outer.Members {
			first := slices.IndexFunc(outer.Fields, func(f heap.Field) bool { return f.Member == i })
			if first < 0 || !m.Type.IsStruct() {
				continue
			}
			at := slices.IndexFunc(inner, func(u *Type) bool { return u.Type == m.Type })
			if at < 0 {
				at, inner = len(inner), append(inner, &Type{Type: m.Type, Visits: map[FieldSet]*Visits{}})
				inner[at].lastHeld = heap.Slice // it has no size class
			}
			inner[at].addVisits(t, firstField+first)
			search(m.Type, firstField+first)
		}
	}
	search(t.Type, 0)
	return inner
}

// addVisits takes those of a type that has the fields of t from some index on.
func (t *Type) addVisits(outer *Type, first int) {
	for fields, visits := range outer.Visits {
		var own FieldSet
		for i := range t.Fields {
			if fields.Has(first + i) {
				own.add(i)
			}
		}
		if own == (FieldSet{}) {
			continue
		}
		if t.Visits[own] == nil {
			t.Visits[own] = new(Visits)
		}
		t.Visits[own].All += visits.All
		t.Visits[own].Missed += visits.Missed
	}
}

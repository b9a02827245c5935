package usage

import (
	"cmp"
	"slices"
)

// A FieldSet is some of a type's Fields, by index. Those beyond its room share the last place.
type FieldSet [4]uint64

const lastPlace = 64*len(FieldSet{}) - 1

// Has reports whether a field is in the set.
func (s FieldSet) Has(field int) bool {
	field = min(field, lastPlace)
	return s[field/64]>>(field%64)&1 != 0
}

func (s *FieldSet) add(field int) {
	field = min(field, lastPlace)
	s[field/64] |= 1 << (field % 64)
}

func fieldsBetween(first, last int) (s FieldSet) {
	for field := first; field <= last; field++ {
		s.add(field)
	}
	return s
}

// Visits count the times that some fields of a value, and no others, were used
// together. A visit lasts until the value is left alone for a while.
type Visits struct{ All, Missed uint64 }

const (
	visitPause  = 256 // accesses
	visitorBits = 9
	maxPatterns = 1 << 12 // for each type; further sets of fields are not counted
)

type visit struct {
	typ    *Type
	addr   uint32
	missed bool
	last   uint64
	fields FieldSet
}

// visitors are the visits in progress, by a hash of the value's address.
type visitors struct {
	open [1 << visitorBits]visit
	now  uint64
}

func (vs *visitors) visit(t *Type, addr uint32, fields *FieldSet) *visit {
	if !t.IsStruct() {
		return nil
	}
	vs.now++
	v := &vs.open[addr*0x9E3779B1>>(32-visitorBits)]
	if v.addr != addr || v.typ != t || vs.now-v.last > visitPause {
		v.end()
		*v = visit{typ: t, addr: addr}
		if max(addr, t.lastVisited)-min(addr, t.lastVisited) < 2*t.Size {
			t.InSequence++
		}
		t.lastVisited = addr
	}
	v.last = vs.now
	for i, bits := range fields {
		v.fields[i] |= bits
	}
	return v
}

func (vs *visitors) endVisits() {
	for i := range vs.open {
		vs.open[i].end()
	}
}

func (v *visit) end() {
	t := v.typ
	if t == nil {
		return
	}
	if t.lastFields != v.fields {
		if t.Visits[v.fields] == nil {
			if len(t.Visits) >= maxPatterns {
				return
			}
			t.Visits[v.fields] = new(Visits)
		}
		t.lastFields, t.lastVisits = v.fields, t.Visits[v.fields]
	}
	t.lastVisits.All++
	if v.missed {
		t.lastVisits.Missed++
	}
}

// Visited returns the visits whose fields satisfy a condition.
func (t *Type) Visited(condition func(FieldSet) bool) (sum Visits) {
	for fields, v := range t.Visits {
		if condition(fields) {
			sum.All, sum.Missed = sum.All+v.All, sum.Missed+v.Missed
		}
	}
	return sum
}

// Groups returns the visited fields by index, with those together that are nearly
// always used together. The most visited group is the first.
func (t *Type) Groups() (groups [][]int) {
	const minShared = 0.75 // of the visits to either of two fields
	var left []int
	visits := make([]uint64, len(t.Fields))
	for i := range t.Fields {
		if visits[i] = t.Visited(func(s FieldSet) bool { return s.Has(i) }).All; visits[i] > 0 {
			left = append(left, i)
		}
	}
	slices.SortStableFunc(left, func(a, b int) int { return cmp.Compare(visits[b], visits[a]) })
	for len(left) > 0 {
		leader := left[0]
		var group []int
		left = slices.DeleteFunc(left, func(i int) bool {
			both := t.Visited(func(s FieldSet) bool { return s.Has(i) && s.Has(leader) }).All
			together := float64(both) >= minShared*float64(visits[i]+visits[leader]-both)
			if together {
				group = append(group, i)
			}
			return together
		})
		slices.Sort(group)
		groups = append(groups, group)
	}
	return groups
}

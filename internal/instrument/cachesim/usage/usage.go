// Package usage tallies what some ops do with each type: which instructions read and
// write which fields, which fields they use together, and whose misses are whose.
package usage

import (
	"cmp"
	"slices"

	"example.com/dodbench/internal/instrument/cachesim/heap"
	"example.com/dodbench/internal/instrument/cachesim/model"
)

// A Type is the use of one, in totals over the ops.
type Type struct {
	*heap.Type
	Live      heap.Live // when the ops began
	Allocated uint64    // values
	Visits    map[FieldSet]*Visits
	// InSequence counts the visits that followed one to a neighbor in memory.
	InSequence uint64

	missesBy [heap.Holdings]uint64
	lastHeld heap.Holding // of the latest value that was accessed or allocated

	// A vote for the block with most of the misses.
	leader *heap.Block
	lead   uint64

	lastVisited uint32
	lastVisits  *Visits // of lastFields, to spare most look-ups
	lastFields  FieldSet
}

func (t *Type) vote(b *heap.Block) {
	switch {
	case t.leader == b || t.lead == 0:
		t.leader, t.lead = b, t.lead+1
	default:
		t.lead--
	}
}

// Holding returns how those values are held that miss most.
func (t *Type) Holding() heap.Holding {
	if most := slices.Max(t.missesBy[:]); most > 0 {
		return heap.Holding(slices.Index(t.missesBy[:], most))
	}
	return t.lastHeld
}

// InOneBlock reports whether the type has one slice, or one with nearly all misses.
func (t *Type) InOneBlock() bool { return t.Live.Blocks == 1 || 10*t.lead > 8*t.missesBy[heap.Slice] }

// An Owner is what a miss is charged to. The zero value is memory of no known type.
type Owner struct {
	Type  *Type
	Field int // an index in the type's Fields, or NoField
}

// Names returns those of the type and the field. A type that is no struct has no field.
func (o Owner) Names() (typ, field string) {
	switch {
	case o.Type == nil:
		return "(unknown)", ""
	case o.Field == NoField:
		return o.Type.Name, ""
	}
	return o.Type.Name, o.Type.Fields[o.Field].Name
}

// Compare puts the owners of one survey in a fixed order.
func (o Owner) Compare(other Owner) int {
	id := func(t *Type) int {
		if t == nil {
			return -1
		}
		return t.ID
	}
	return cmp.Or(id(o.Type)-id(other.Type), o.Field-other.Field)
}

// NoField stands for a value as a whole, as when the allocator clears it.
const NoField = -1

// A Use is one instruction's accesses to some neighboring fields.
type Use struct {
	Type        *Type
	First, Last int // indexes in the type's Fields
	Site        uint32
}

type tally struct {
	Use
	count  uint64
	fields FieldSet
}

// A Survey follows the accesses of some ops. Its memory grows with the number of
// types, instructions and blocks, and not with that of accesses.
type Survey struct {
	// Conflicts is the conflict misses in each block that is large enough to be moved, by its address.
	Conflicts map[uint32]uint64

	guest  *heap.Guest
	types  []*Type // by ID
	uses   map[Use]*tally
	latest []*tally // by site
	visitors

	// The access in progress.
	site     heap.Site
	cleared  *heap.Type
	visiting *visit

	collector, allocator, runtime *heap.Type
}

const minMovableSize = 1 << 10

// NewSurvey returns an empty one, for a guest with so many sites.
func NewSurvey(g *heap.Guest, sites int) *Survey {
	return &Survey{
		guest: g, Conflicts: map[uint32]uint64{}, uses: map[Use]*tally{}, latest: make([]*tally, sites),
		collector: g.Opaque("(garbage collector)"), allocator: g.Opaque("(allocator)"), runtime: g.Opaque("(runtime)"),
	}
}

func (s *Survey) of(t *heap.Type) *Type {
	if missing := t.ID + 1 - len(s.types); missing > 0 {
		s.types = append(s.types, make([]*Type, missing)...)
	}
	if s.types[t.ID] == nil {
		s.types[t.ID] = &Type{Type: t, Visits: map[FieldSet]*Visits{}}
	}
	return s.types[t.ID]
}

// Allocated notes a new block.
func (s *Survey) Allocated(b *heap.Block) {
	t := s.of(b.Type)
	t.Allocated, t.lastHeld = t.Allocated+uint64(b.Values()), b.Holding
}

// Access notes one, and reports whether it prepares a new object. The collector's
// accesses and those are not the program's use of a field.
func (s *Survey) Access(a model.Access) (clears bool) {
	s.site, s.visiting = s.guest.Site(a.Site), nil
	if s.cleared = s.guest.Clears(s.site, a.Addr); s.cleared != nil || s.site.Role == heap.Collector {
		return s.cleared != nil
	}
	b := s.guest.At(a.Addr)
	if b == nil || b.Holding == heap.Opaque || a.Size == 0 {
		return false
	}
	t, size := s.of(b.Type), b.Type.Size
	t.lastHeld = b.Holding
	offset := (a.Addr - b.Base) % size
	if offset+a.Size <= size {
		s.visiting = s.visit(t, a.Addr-offset, &s.note(t, a.Site, offset, offset+a.Size, 1).fields)
		return false
	}
	// A copy of several values: the rest of the first, the whole ones, and the start of the last.
	s.note(t, a.Site, offset, size, 1)
	rest := offset + a.Size - size
	s.note(t, a.Site, 0, size, rest/size)
	if rest%size > 0 {
		s.note(t, a.Site, 0, rest%size, 1)
	}
	return false
}

// note counts accesses to the bytes of a value between two offsets.
func (s *Survey) note(t *Type, site, from, to, times uint32) *tally {
	use := Use{t, t.FieldAt(from), t.FieldAt(to - 1), site}
	found := s.latest[site]
	if found == nil || found.Use != use {
		if found = s.uses[use]; found == nil {
			found = &tally{Use: use, fields: fieldsBetween(use.First, use.Last)}
			s.uses[use] = found
		}
		s.latest[site] = found
	}
	found.count += uint64(times)
	return found
}

// Miss notes that the latest access missed at an address, and returns who pays.
func (s *Survey) Miss(addr uint32, class model.Class) Owner {
	b := s.guest.At(addr)
	switch {
	case s.cleared != nil:
		return Owner{s.of(s.cleared), NoField}
	case s.site.Role == heap.Collector:
		return Owner{s.of(s.collector), NoField}
	case s.site.Role == heap.Allocator:
		return Owner{s.of(s.allocator), NoField}
	case b == nil && s.site.Role != heap.Program:
		return Owner{s.of(s.runtime), NoField}
	case b == nil:
		return Owner{}
	}
	t := s.of(b.Type)
	t.missesBy[b.Holding]++
	t.vote(b)
	if class == model.Conflict && b.Size >= minMovableSize && b.Holding != heap.Opaque {
		s.Conflicts[b.Base]++
	}
	if s.visiting != nil {
		s.visiting.missed = true
	}
	if !t.IsStruct() {
		return Owner{t, NoField}
	}
	return Owner{t, t.FieldAt((addr - b.Base) % t.Size)}
}

// Finish ends the survey. It returns the types that were used, and how often each Use was made.
func (s *Survey) Finish(live map[*heap.Type]heap.Live) (types []*Type, uses map[Use]uint64) {
	s.endVisits()
	for _, t := range s.types {
		if t != nil {
			t.Live = live[t.Type]
			types = append(types, t)
		}
	}
	uses = map[Use]uint64{}
	for use, found := range s.uses {
		if found.count > 0 {
			uses[use] = found.count
		}
	}
	return types, uses
}

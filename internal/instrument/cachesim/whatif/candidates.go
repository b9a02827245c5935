package whatif

import (
	"cmp"
	"maps"
	"slices"

	"example.com/dodbench/internal/instrument/cachesim/heap"
	"example.com/dodbench/internal/instrument/cachesim/usage"
)

// For returns the changes of a struct's fields that are worth a replay.
func For(t *usage.Type, line int) (changes []Change) {
	if !t.IsStruct() {
		return nil
	}
	reorder, gains := Reordering(t, line)
	if gains {
		changes = append(changes, reorder)
	}
	held := t.Holding()
	if held == heap.InMap {
		return changes
	}
	members := heat(t, len(t.Members), func(field int) int { return t.Fields[field].Member })
	for _, least := range []float64{oftenUsed, everUsed} {
		hot := slices.DeleteFunc(slices.Clone(reorder.Members), func(i int) bool { return members[i] < least })
		slices.SortStableFunc(hot, func(a, b int) int {
			return cmp.Compare(t.Members[b].Type.Align, t.Members[a].Type.Align)
		})
		c := Change{Kind: Split, Type: t.Type, Members: hot, ByPointer: held == heap.Object}
		isNew := !slices.ContainsFunc(changes, func(other Change) bool { return other.Key() == c.Key() })
		if isNew && len(hot) > 0 && c.shrinks() {
			changes = append(changes, c)
		}
	}
	if held == heap.Object || len(t.Fields) == 1 {
		return changes
	}
	fields := heat(t, len(t.Fields), func(field int) int { return field })
	used := func(offset uint32) bool { return fields[t.FieldAt(offset)] >= everUsed/10 }
	// The X and Y of a position do better together if few values are visited, so both ways are tried.
	together, apart := columnsOf(t.Type, "", 0, used, true), columnsOf(t.Type, "", 0, used, false)
	for _, columns := range slices.CompactFunc([][]Column{together, apart}, slices.Equal) {
		if len(columns) > 0 && len(columns) <= maxColumns {
			changes = append(changes, Change{Kind: Columns, Type: t.Type, Columns: columns})
		}
	}
	return changes
}

// columnsOf returns one for each used field of a struct that lies at some path and offset. With
// together, an innermost struct of which every field is used is one column.
func columnsOf(t *heap.Type, path string, offset uint32, used func(uint32) bool, together bool) (columns []Column) {
	for _, m := range t.Members {
		whole := Column{path + m.Name, m.Type.Name, offset + m.Offset, m.Type.Size}
		inner := columnsOf(m.Type, whole.Path+".", whole.Offset, used, together)
		isInnermost := !slices.ContainsFunc(m.Type.Members, func(m heap.Member) bool { return m.Type.IsStruct() })
		switch {
		case whole.Size == 0:
		case !m.Type.IsStruct() && used(whole.Offset),
			m.Type.IsStruct() && together && isInnermost && len(inner) == len(m.Type.Fields):
			columns = append(columns, whole)
		default:
			columns = append(columns, inner...)
		}
	}
	return columns
}

// shrinks reports whether the hot part of a Split takes less memory than the whole did.
func (c Change) shrinks() bool {
	parts := c.Layout(c.Type).Parts
	before, after := c.Type.Size, parts[0].Size
	if c.ByPointer {
		before, after = heap.SizeClass(before, c.Type.Pointers), heap.SizeClass(after, true)
	}
	return after < before && parts[1].Size > 0
}

// Degrees of heat.
const (
	oftenUsed = 0.4
	everUsed  = 0.02
)

const maxColumns = 64

// heat returns, for each of n sets of fields, its visits that missed over those of the hottest set.
func heat(t *usage.Type, n int, setOf func(field int) int) []float64 {
	missed := make([]float64, n)
	for fields, visits := range t.Visits {
		counted := -1 // the fields of a set are neighbors
		for field := range t.Fields {
			if set := setOf(field); fields.Has(field) && set != counted {
				missed[set] += float64(visits.Missed)
				counted = set
			}
		}
	}
	most := max(slices.Max(missed), 1)
	for i := range missed {
		missed[i] /= most
	}
	return missed
}

// Compacting returns the change that compacts the objects of some types.
func Compacting(types []*heap.Type) Change {
	return Change{Kind: Compact, Type: types[0], Others: types[1:]}
}

// Staggering returns the change that moves apart the slices with conflict misses, which
// are given by address. It reports false unless there are several.
func Staggering(t *heap.Type, conflicts map[uint32]uint64) (Change, bool) {
	c := Change{Kind: Stagger, Type: t}
	var most uint64
	for n := range maps.Values(conflicts) {
		most = max(most, n)
	}
	for addr, n := range conflicts {
		if n > most/20 {
			c.Slices = append(c.Slices, addr)
		}
	}
	slices.Sort(c.Slices)
	return c, len(c.Slices) > 1
}

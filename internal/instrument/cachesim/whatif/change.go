package whatif

import (
	"fmt"
	"slices"

	"example.com/dodbench/internal/instrument/cachesim/heap"
)

// A Kind is a kind of change.
type Kind string

// The kinds.
const (
	Reorder Kind = "reorder"
	Stagger Kind = "stagger"
	Compact Kind = "compact"
	Split   Kind = "split"
	Columns Kind = "columns"
)

// Effort ranks the kinds by how much code they change, from 0.
func (k Kind) Effort() int { return slices.Index([]Kind{Reorder, Stagger, Compact, Split, Columns}, k) }

// A Change is another layout for a type. Types are matched by key, so they may be from another run.
type Change struct {
	Kind Kind
	Type *heap.Type

	// Members are, by index and in their new order, all members for Reorder and the hot ones for Split.
	Members   []int
	ByPointer bool         // Split: the hot part points to the cold one
	Columns   []Column     // the fields in none stay together
	Others    []*heap.Type // Compact: further types, each into a slice of its own
	Slices    []uint32     // Stagger: their addresses; the kth moves by k lines
}

// A Column is a slice for one field, or for a struct around some.
type Column struct {
	Path, Type   string
	Offset, Size uint32 // in the old layout
}

// Key is the same for equal changes.
func (c Change) Key() string {
	return fmt.Sprint(c.Kind, c.Type.Key, c.Members, c.ByPointer, c.Columns)
}

// Cold returns the members that a Split moves out, in their order.
func (c Change) Cold() (cold []int) {
	for i := range c.Type.Members {
		if !slices.Contains(c.Members, i) {
			cold = append(cold, i)
		}
	}
	return cold
}

// A Layout is where a type's fields lie after a change.
type Layout struct {
	Parts []Part
	Spots []Spot // by the index of the field
	// Pointer is the offset in the first part of the pointer to the second, with ByPointer.
	Pointer uint32
}

// A Part is a struct or a column.
type Part struct {
	Name     string
	Size     uint32
	pointers bool
}

// A Spot is the place of a field.
type Spot struct {
	Part   int
	Offset uint32
}

// Layout returns that of a type after the change, or nil if the change does not move its fields.
func (c Change) Layout(t *heap.Type) *Layout {
	l := &Layout{Spots: make([]Spot, len(t.Fields))}
	switch {
	case c.Kind == Reorder && !t.IsMap && t.Contains(c.Type.Key):
		offsets, size := c.reordered(t)
		for i, offset := range offsets {
			l.Spots[i].Offset = offset
		}
		l.Parts = []Part{{Size: size, pointers: t.Pointers}}
	case c.Kind == Split && t.Key == c.Type.Key:
		hot := l.addMembers(t, c.Members)
		if c.ByPointer {
			l.Pointer, hot.pointers = hot.add(PointerSize, PointerSize), true
		}
		l.Parts = append(l.Parts, hot.part(""))
		cold := l.addMembers(t, c.Cold())
		l.Parts = append(l.Parts, cold.part("cold"))
	case c.Kind == Columns && t.Key == c.Type.Key:
		l.addColumns(t, c.Columns)
	default:
		return nil
	}
	return l
}

// PointerSize is that of the pointer to a cold part.
const PointerSize = 8

// A packer lays out a struct as the compiler does.
type packer struct {
	size, align      uint32
	pointers, padded bool
}

func roundUp(n, to uint32) uint32 { return (n + to - 1) / to * to }

// add returns the offset of a further field.
func (p *packer) add(size, align uint32) uint32 {
	offset := roundUp(p.size, max(align, 1))
	// A pointer to an empty last field must not point past the struct.
	p.size, p.align, p.padded = offset+size, max(p.align, align), size == 0 && offset > 0
	return offset
}

func (p *packer) total() uint32 {
	if p.padded {
		return roundUp(p.size+1, p.align)
	}
	return roundUp(p.size, max(p.align, 1))
}

func (p *packer) part(name string) Part { return Part{name, p.total(), p.pointers} }

// reordered returns the offsets of the fields of a type and its size, with the
// changed type reordered wherever it occurs.
func (c Change) reordered(t *heap.Type) (offsets []uint32, size uint32) {
	if t.Size == 0 {
		return nil, 0
	}
	if !t.IsStruct() {
		return []uint32{0}, t.Size
	}
	order := c.Members
	if t.Key != c.Type.Key {
		order = indexes(len(t.Members))
	}
	var p packer
	byMember := make([][]uint32, len(t.Members))
	for _, i := range order {
		inner, size := c.reordered(t.Members[i].Type)
		start := p.add(size, t.Members[i].Type.Align)
		for _, offset := range inner {
			byMember[i] = append(byMember[i], start+offset)
		}
	}
	return slices.Concat(byMember...), p.total()
}

func indexes(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// addMembers puts some members in the next part.
func (l *Layout) addMembers(t *heap.Type, members []int) (p packer) {
	for _, i := range members {
		m := t.Members[i]
		start := p.add(m.Type.Size, m.Type.Align)
		p.pointers = p.pointers || m.Type.Pointers
		for at, f := range t.Fields {
			if f.Member == i {
				l.Spots[at] = Spot{len(l.Parts), start + f.Offset - m.Offset}
			}
		}
	}
	return p
}

func (l *Layout) addColumns(t *heap.Type, columns []Column) {
	for _, c := range columns {
		l.Parts = append(l.Parts, Part{Name: c.Path, Size: c.Size})
	}
	var rest packer
	for i, f := range t.Fields {
		holds := func(c Column) bool { return c.Offset <= f.Offset && f.Offset < c.Offset+c.Size }
		if at := slices.IndexFunc(columns, holds); at >= 0 {
			l.Spots[i] = Spot{at, f.Offset - columns[at].Offset}
		} else {
			l.Spots[i] = Spot{len(columns), rest.add(f.Type.Size, f.Type.Align)}
		}
	}
	if rest.size > 0 {
		l.Parts = append(l.Parts, rest.part("cold"))
	}
}

package reorder

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// On 32-bit systems the compiler aligns an int64 to 4 bytes, and an atomic operation panics unless it is
// aligned to 8. Programs see to that by the order of their fields. The types of sync/atomic need no care.
var sizes32 = types.SizesFor("gc", "386")

// checkAtomics refuses if an atomic word that was aligned there would no longer be.
func (b *build) checkAtomics() *Refusal {
	words := b.atomicWords()
	if len(words) == 0 {
		return nil
	}
	for _, t := range b.typesInUse() {
		var use token.Pos
		switch t := t.Underlying().(type) {
		case *types.Struct:
			use = b.misalignedField(t, words)
		case *types.Slice:
			use = b.misalignedElement(t.Elem(), words)
		case *types.Array:
			use = b.misalignedElement(t.Elem(), words)
		}
		if use.IsValid() {
			return b.refuse(use, "a 64-bit atomic operation would lose its alignment on 32-bit systems and panic; "+
				"atomic.Int64 and atomic.Uint64 align themselves")
		}
	}
	return nil
}

// atomicWords holds an atomic operation on each field that may have one, by the position of the field.
type atomicWords map[token.Pos]token.Pos

func (b *build) atomicWords() atomicWords {
	words := atomicWords{}
	mark := func(address ssa.Value, use token.Pos) {
		if path := fieldPath(address); path != nil {
			if s := structOf(path[0].X.Type()); s != nil {
				words[s.Field(path[0].Field).Pos()] = use
			}
		}
	}
	var indirect token.Pos // an operation on an address of unknown origin
	for _, e := range b.exits {
		if e.callee.Pkg().Path() != "sync/atomic" || e.receiver != nil || !strings.HasSuffix(e.callee.Name(), "64") {
			continue
		}
		for _, address := range b.sources(e.arguments[0]) {
			switch address.(type) {
			case *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Global, *ssa.Alloc:
				mark(address, positionOf(e))
			default:
				indirect = positionOf(e)
			}
		}
	}
	for _, instruction := range b.instructions {
		switch instruction.(type) {
		case *ssa.FieldAddr, *ssa.IndexAddr:
			if address := instruction.(ssa.Value); indirect.IsValid() && isEscapingWord(address) {
				mark(address, indirect)
			}
		}
	}
	return words
}

// isEscapingWord reports whether the address of an 8-byte number is used for more than a load or a store.
func isEscapingWord(address ssa.Value) bool {
	t, ok := pointee(address).Underlying().(*types.Basic)
	return ok && t.Info()&types.IsNumeric != 0 && sizes32.Sizeof(t) == 8 &&
		slices.ContainsFunc(*address.Referrers(), func(use ssa.Instruction) bool {
			_, isLoad := use.(*ssa.UnOp)
			store, isStore := use.(*ssa.Store)
			return !isLoad && (!isStore || store.Addr != address)
		})
}

// within returns an atomic operation on a part of a type, if there is one.
func (words atomicWords) within(t types.Type) (use token.Pos) {
	anyPart(t, func(part types.Type) bool {
		if s, ok := part.Underlying().(*types.Struct); ok {
			for f := range s.Fields() {
				use = max(use, words[f.Pos()])
			}
		}
		return use.IsValid()
	})
	return use
}

// typesInUse returns those that the source spells out, and the instances of generic structs whose fields are used.
func (b *build) typesInUse() (all []types.Type) {
	for _, p := range b.own {
		for _, expression := range p.TypesInfo.Types {
			if expression.IsType() {
				all = append(all, expression.Type)
			}
		}
	}
	for _, instruction := range b.instructions {
		switch v := instruction.(type) {
		case *ssa.FieldAddr:
			all = append(all, pointee(v.X))
		case *ssa.IndexAddr:
			all = append(all, v.X.Type())
		}
	}
	return all
}

// misalignedElement returns an atomic operation within a type whose size is no longer a multiple of 8.
func (b *build) misalignedElement(t types.Type, words atomicWords) token.Pos {
	if b.contains(t) && hasSize(t) && sizes32.Sizeof(t)%8 == 0 && sizes32.Sizeof(b.reordered(t))%8 != 0 {
		return words.within(t)
	}
	return token.NoPos
}

// misalignedField returns an atomic operation on a field that moves off a multiple of 8, or within such a one.
func (b *build) misalignedField(s *types.Struct, words atomicWords) token.Pos {
	if !b.contains(s) || !hasSize(s) {
		return token.NoPos
	}
	before, after := slices.Collect(s.Fields()), slices.Collect(b.reordered(s).(*types.Struct).Fields())
	oldOffsets, newOffsets := sizes32.Offsetsof(before), sizes32.Offsetsof(after)
	for i, f := range before {
		now := i
		if b.isMoved(s) {
			now = slices.Index(b.order, i)
		}
		// One that is no word itself may be off by 4 on purpose, for the sake of a word within it.
		isHarmless := oldOffsets[i]%8 == newOffsets[now]%8 || words[f.Pos()].IsValid() && newOffsets[now]%8 == 0
		if use := max(words[f.Pos()], words.within(f.Type())); use.IsValid() && !isHarmless {
			return use
		}
	}
	return token.NoPos
}

// reordered returns a type with the layout that t has after the change.
func (b *build) reordered(t types.Type) types.Type {
	if !b.contains(t) {
		return t
	}
	if array, ok := t.Underlying().(*types.Array); ok {
		return types.NewArray(b.reordered(array.Elem()), array.Len())
	}
	s := structOf(t)
	fields := make([]*types.Var, s.NumFields())
	for i := range fields {
		from := i
		if b.isMoved(s) {
			from = b.order[i]
		}
		fields[i] = types.NewField(token.NoPos, nil, "_", b.reordered(s.Field(from).Type()), false)
	}
	return types.NewStruct(fields, nil)
}

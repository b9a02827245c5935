package reorder

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/packages"
)

// findTwins adds to the moved structs those that must keep the same order, until there are no more.
func (c *change) findTwins() {
	for known := 0; known < len(c.moved); {
		known = len(c.moved)
		for _, b := range c.builds {
			b.findTwins()
		}
	}
}

// findTwins takes a step. A named struct is a twin if it is converted to or from a moved one. A struct
// without a name is one by being alike, for it can be assigned and asserted without a conversion.
func (b *build) findTwins() {
	b.firstFields, b.deadEnds = map[token.Pos]bool{}, map[deadEnd]bool{}
	sites := map[token.Pos]site{} // of every struct, by its first field
	named := map[ast.Expr]bool{}
	for _, spec := range nodes[*ast.TypeSpec](b.own) {
		named[ast.Unparen(spec.Type)] = !spec.Assign.IsValid()
	}
	var moved, unnamed []*types.Struct
	for p, node := range nodes[*ast.StructType](b.own) {
		s, ok := p.TypesInfo.TypeOf(node).(*types.Struct)
		if !ok || s.NumFields() != len(b.order) {
			continue
		}
		first := s.Field(0).Pos()
		if sites[first] = b.site(node.Pos()); b.moved[sites[first]] {
			b.firstFields[first], moved = true, append(moved, s)
		}
		if !named[node] {
			unnamed = append(unnamed, s)
		}
	}
	add := func(s *types.Struct) {
		if at, ok := sites[s.Field(0).Pos()]; ok { // one of another module makes the patch fail to compile
			b.moved[at] = true
		}
	}
	for _, s := range unnamed {
		if slices.ContainsFunc(moved, func(m *types.Struct) bool { return types.Identical(m, s) }) {
			add(s)
		}
	}
	for p, call := range nodes[*ast.CallExpr](b.own) {
		if !p.TypesInfo.Types[call.Fun].IsType() {
			continue
		}
		to, from := structOf(p.TypesInfo.TypeOf(call)), structOf(p.TypesInfo.TypeOf(call.Args[0]))
		if to != nil && from != nil && (b.isMoved(to) || b.isMoved(from)) {
			add(to)
			add(from)
		}
	}
}

func (b *build) isMoved(s *types.Struct) bool {
	return s != nil && s.NumFields() > 0 && b.firstFields[s.Field(0).Pos()]
}

// structOf returns the struct that a type is or points to, or to which it is constrained, or nil.
func structOf(t types.Type) *types.Struct {
	if t == nil {
		return nil
	}
	switch u := t.Underlying().(type) {
	case *types.Struct:
		return u
	case *types.Pointer:
		s, _ := u.Elem().Underlying().(*types.Struct)
		return s
	case *types.Union:
		return structOf(u.Term(0).Type())
	case *types.Interface:
		for embedded := range u.EmbeddedTypes() {
			if s := structOf(embedded); s != nil {
				return s
			}
		}
	}
	return nil
}

// movedNodes returns the syntax of the moved structs.
func (b *build) movedNodes() (found []movedNode) {
	for p, node := range nodes[*ast.StructType](b.own) {
		if b.moved[b.site(node.Pos())] {
			found = append(found, movedNode{node, p, structOf(p.TypesInfo.TypeOf(node))})
		}
	}
	return found
}

type movedNode struct {
	*ast.StructType
	pkg    *packages.Package
	fields *types.Struct
}

// anyPart reports whether a condition holds for a type, or for one whose values lie within its memory.
func anyPart(t types.Type, holds func(types.Type) bool) bool {
	if holds(t) {
		return true
	}
	switch u := t.Underlying().(type) {
	case *types.Array:
		return anyPart(u.Elem(), holds)
	case *types.Struct:
		for f := range u.Fields() {
			if anyPart(f.Type(), holds) {
				return true
			}
		}
	}
	return false
}

// contains reports whether a moved struct lies within the memory of a type.
func (b *build) contains(t types.Type) bool {
	return anyPart(t, func(part types.Type) bool {
		s, _ := part.Underlying().(*types.Struct)
		return b.isMoved(s)
	})
}

func isTypeParameter(t types.Type) bool {
	_, is := types.Unalias(t).(*types.TypeParam)
	return is
}

func hasSize(t types.Type) bool { return !anyPart(t, isTypeParameter) }

// isNamed reports whether a type has one of some names, such as "reflect.Value".
func isNamed(t types.Type, names ...string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Pkg() != nil && slices.Contains(names, named.Obj().Pkg().Path()+"."+named.Obj().Name())
}

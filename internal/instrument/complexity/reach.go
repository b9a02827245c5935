package complexity

import (
	"go/ast"
	"go/types"
	"slices"
)

// A body is the declarations that some roots lead to.
type body struct {
	*Source
	objects []types.Object // in the order they were reached
	seen    map[types.Object]bool
	types   []*types.Named
	// dispatched are the methods that the code calls through an interface.
	dispatched []*types.Func
}

func (s *Source) reach(roots []types.Object) *body {
	b := &body{Source: s, seen: map[types.Object]bool{}}
	for _, root := range roots {
		b.add(root)
	}
	for done := 0; done < len(b.objects); {
		for ; done < len(b.objects); done++ {
			b.follow(b.declarations[b.objects[done]])
		}
		for _, method := range b.dispatched {
			for _, target := range b.targets(method) {
				b.add(target)
			}
		}
	}
	return b
}

func (b *body) add(object types.Object) {
	if function, ok := object.(*types.Func); ok {
		object = function.Origin()
	}
	if _, counted := b.declarations[object]; !counted || b.seen[object] {
		return
	}
	b.seen[object], b.objects = true, append(b.objects, object)
	if named, ok := object.Type().(*types.Named); ok && named.Obj() == object {
		b.types = append(b.types, named)
		// Code that is not counted can call any exported method.
		for method := range named.Methods() {
			if method.Exported() && !slices.Contains([]string{"Tick", "Snapshot", "Stages"}, method.Name()) {
				b.add(method)
			}
		}
	}
}

func (b *body) follow(d declaration) {
	for node := range ast.Preorder(d.node) {
		name, ok := node.(*ast.Ident)
		if !ok {
			continue
		}
		used := d.pkg.TypesInfo.Uses[name]
		if method, ok := interfaceMethod(used); ok {
			b.dispatched = append(b.dispatched, method)
		} else if used != nil {
			b.add(used)
		}
	}
}

func interfaceMethod(object types.Object) (*types.Func, bool) {
	method, ok := object.(*types.Func)
	return method, ok && method.Signature().Recv() != nil && types.IsInterface(method.Signature().Recv().Type())
}

// targets returns the methods that a call of an interface's method can reach.
// Types that share one by embedding make one target.
func (b *body) targets(method *types.Func) []types.Object {
	var targets []types.Object
	for _, named := range b.types {
		if target := b.implementation(named, method); target != nil && !slices.Contains(targets, target) {
			targets = append(targets, target)
		}
	}
	return targets
}

// implementation returns named's version of method if it has all the methods of
// that interface. It goes by their names, which also works for generic types.
func (b *body) implementation(named *types.Named, method *types.Func) types.Object {
	find := func(m *types.Func) types.Object {
		found, _, _ := types.LookupFieldOrMethod(named, true, m.Pkg(), m.Name())
		if _, dispatched := interfaceMethod(found); dispatched {
			return nil
		}
		if function, ok := found.(*types.Func); ok {
			return function.Origin()
		}
		return nil
	}
	for required := range method.Signature().Recv().Type().Underlying().(*types.Interface).Methods() {
		if find(required) == nil {
			return nil
		}
	}
	return find(method)
}

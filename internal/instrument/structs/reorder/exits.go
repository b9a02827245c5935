package reorder

import (
	"cmp"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// An exit is a call that may leave the user's Go code.
type exit struct {
	ssa.CallInstruction
	callee    *types.Func
	receiver  ssa.Value   // or nil
	arguments []ssa.Value // one for each parameter of the callee
}

// findExits returns one for each function that a call may reach, if that has no body in the user's packages.
func (f *flow) findExits() (exits []exit) {
	for _, instruction := range f.instructions {
		call, ok := instruction.(ssa.CallInstruction)
		if !ok {
			continue
		}
		for _, callee := range f.foreignCallees(call.Common()) {
			e := exit{CallInstruction: call, callee: callee, arguments: call.Common().Args}
			if call.Common().IsInvoke() {
				e.receiver = call.Common().Value
			} else if len(e.arguments) > callee.Signature().Params().Len() {
				e.receiver, e.arguments = e.arguments[0], e.arguments[1:]
			}
			exits = append(exits, e)
		}
	}
	return exits
}

func (f *flow) foreignCallees(call *ssa.CallCommon) (callees []*types.Func) {
	add := func(object types.Object, hasBody bool) {
		if callee, ok := object.(*types.Func); ok && callee.Pkg() != nil && (!hasBody || !f.isOwn[callee.Pkg()]) {
			callees = append(callees, callee)
		}
	}
	switch static := call.StaticCallee(); {
	case static != nil:
		add(static.Object(), static.Blocks != nil)
	case call.IsInvoke():
		add(call.Method, true)
		for _, t := range f.boxed {
			if types.Implements(t, call.Value.Type().Underlying().(*types.Interface)) {
				method, _, _ := types.LookupFieldOrMethod(t, false, call.Method.Pkg(), call.Method.Name())
				add(method, true)
			}
		}
	default:
		_, isBuiltin := call.Value.(*ssa.Builtin)
		for function := range f.valued {
			if !isBuiltin && types.Identical(function.Signature, call.Signature()) {
				add(function.Object(), function.Blocks != nil)
			}
		}
		slices.SortFunc(callees, func(x, y *types.Func) int { return cmp.Compare(x.FullName(), y.FullName()) })
	}
	return callees
}

// String names the callee as a program does, such as "json.Marshal" or "json.Encoder.Encode".
func (e exit) String() string {
	name := e.callee.Name()
	if receiver := e.callee.Signature().Recv(); receiver != nil {
		t := receiver.Type()
		if pointer, ok := t.(*types.Pointer); ok {
			t = pointer.Elem()
		}
		if named, ok := t.(*types.Named); ok {
			name = named.Obj().Name() + "." + name
		}
	}
	return e.callee.Pkg().Name() + "." + name
}

package rewrite

import "bytes"

// Registers of Go's WebAssembly port.
const (
	globalSP = 0
	globalG  = 2
	localPC  = 0 // where to resume the function; 0 on a call
	localSP  = 1 // a copy of globalSP, in functions that begin with copySP
)

var copySP = []byte{opGlobalGet, globalSP, opLocalSet, localSP}

// scratchTypes are the locals added to every function: one of each type for a
// stored value, then an address, a source address and the log's cursor.
var scratchTypes = [...]byte{typeI32, typeI64, typeF32, typeF64, typeI32, typeI32, typeI32}

// A function is the state of rewriting one function body.
//
// The log is checked on entry, on exit and at the top of each loop. Between two
// checks, then, each site of one function runs at most once, and the slack
// has room for that. A function with more sites checks after every run.
type function struct {
	*module
	index uint32 // among the functions that are not imported
	code  []instruction
	out   writer

	scratch       uint32 // index of the first added local
	hasLocalSP    bool
	checkEveryRun bool
	dispatch      dispatch
	ends          []int // of the dispatch's blocks

	operands  []origin // the known top of the operand stack
	blocks    []block  // those that are open
	dead      bool     // nothing reaches this point
	landmarks []Landmark
	sites     []Site
	pending
}

// rewriteBody returns the new code of a function.
func (m *module) rewriteBody(index uint32, body []byte) ([]byte, error) {
	sig := m.types[m.funcTypes[index]]
	r := reader{data: body}
	var out writer
	locals, groups := sig.params, r.count()
	out.uint(groups + uint32(len(scratchTypes)))
	for range groups {
		n := r.uint()
		locals += n
		out.uint(n)
		out.bytes(r.byte())
	}
	for _, t := range scratchTypes {
		out.bytes(1, t)
	}

	code := r.data
	start := function{module: m, index: index, scratch: locals, hasLocalSP: bytes.HasPrefix(r.data, copySP), dispatch: readDispatch(r.data)}
	if m.decoded = decode(&r, m.decoded[:0]); r.err != nil {
		return nil, r.err
	}
	markPlumbing(m.decoded)
	start.code, start.ends, start.out = m.decoded, start.dispatch.ends(m.decoded), m.buffer[:0]
	f := start
	f.translate()
	if len(f.sites) > slack {
		f = start
		f.checkEveryRun = true
		f.translate()
	}
	m.buffer, f.out = f.out, out
	f.wrap(m.buffer, sig)
	m.Sites = append(m.Sites, f.sites...)
	m.Funcs = append(m.Funcs, Func{
		Name: m.names[m.imports+index], Landmarks: f.landmarks, Dispatches: f.dispatch.targets != nil, code: code,
	})
	return f.out, nil
}

// wrap writes the translated code between the checks and the hooks.
func (f *function) wrap(code []byte, sig signature) {
	entry, exit := AtEntry, AtExit
	switch {
	case sig.params > 1: // a helper of assembly, which has no frame and pops no return address
		exit = AtEntry
	case sig.result != typeI32: // a write barrier, which is given no return address
		entry, exit = Elsewhere, Elsewhere
	}
	hook, isHooked := f.hooks[f.imports+f.index]
	if isHooked {
		f.enterHook(hook)
	}
	if len(f.sites) > 0 {
		f.check(entry)
	}
	f.out.bytes(opBlock, sig.result) // every return leaves this block, which code's last end closes
	f.out.bytes(code...)
	if len(f.sites) > 0 {
		f.check(exit)
	}
	if isHooked {
		f.exitHook(hook, f.shifted(f.imports+f.index))
	}
	f.out.bytes(opEnd)
}

func (f *function) valueLocal(valueType byte) uint32 { return f.scratch + uint32(typeI32-valueType) }
func (f *function) addrLocal() uint32                { return f.scratch + 4 }
func (f *function) sourceLocal() uint32              { return f.scratch + 5 }
func (f *function) cursorLocal() uint32              { return f.scratch + 6 }

// ifReported opens a block that runs if the operand is 0 and the hook's gate is open.
func (f *function) ifReported(hook hooked) {
	f.out.bytes(opI32Eqz)
	if hook.gated {
		f.out.op(opGlobalGet, f.gate)
		f.out.bytes(opI32And)
	}
	f.out.bytes(opIf, typeVoid)
}

func (f *function) enterHook(hook hooked) {
	f.out.op(opLocalGet, localPC)
	f.ifReported(hook)
	f.callDrain(AtEntry)
	f.callHook(hook, 0, 8) // the return address lies before the arguments
	f.out.bytes(opIf, typeVoid)
	f.add(globalSP, 8)
	f.out.constant(opI32Const, 0)
	f.out.bytes(opReturn, opEnd, opEnd)
}

// exitHook follows a body that has left 0 for a return, or 1 for a switch of goroutines.
func (f *function) exitHook(hook hooked, self uint32) {
	unwinding := f.valueLocal(typeI32)
	f.out.op(opLocalTee, unwinding)
	f.ifReported(hook)
	f.callDrain(AtExit)
	f.callHook(hook, 1, 0)
	f.out.bytes(opIf, typeVoid)
	f.add(globalSP, -8) // the return address is still there
	f.out.constant(opI32Const, 0)
	f.out.op(opCall, self)
	f.out.bytes(opReturn, opEnd, opEnd)
	f.out.op(opLocalGet, unwinding)
}

func (f *function) callHook(hook hooked, exit, argsOffset int64) {
	f.out.constant(opI32Const, int64(hook.index))
	f.out.constant(opI32Const, exit)
	f.out.op(opGlobalGet, globalSP)
	f.out.constant(opI32Const, argsOffset)
	f.out.bytes(opI32Add)
	f.out.op(opCall, f.hostHook())
}

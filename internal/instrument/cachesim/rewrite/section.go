package rewrite

import (
	"errors"
	"fmt"
)

const (
	sectionCustom   = 0
	sectionType     = 1
	sectionImport   = 2
	sectionFunction = 3
	sectionTable    = 4
	sectionMemory   = 5
	sectionGlobal   = 6
	sectionExport   = 7
	sectionElement  = 9
	sectionCode     = 10
	sectionData     = 11

	// Of an import or export.
	kindFunc   = 0
	kindGlobal = 3
)

var errNotFromGo = errors.New("the module is not laid out as the Go linker does it")

type signature struct {
	params uint32
	result byte // a value type, or typeVoid
}

// A module holds what earlier sections tell later ones. The rewriter adds three
// types, two imports, four globals and one function, each after the existing ones.
type module struct {
	Traced
	names     map[uint32]string  // by original function index
	hooks     map[uint32]hooked  // likewise
	failures  map[uint32]failure // likewise
	types     []signature
	imports   uint32
	funcTypes []uint32

	state, limit, callLimit, gate uint32 // globals

	decoded []instruction // reused for each function
	buffer  writer        // likewise
}

func (m *module) hostDrain() uint32 { return m.imports }
func (m *module) hostHook() uint32  { return m.imports + 1 }
func (m *module) drain() uint32     { return m.shifted(m.imports + uint32(len(m.funcTypes))) }

// shifted returns the new index of a function.
func (m *module) shifted(index uint32) uint32 {
	if index < m.imports {
		return index
	}
	return index + 2
}

func (m *module) rewriteSection(id byte, data []byte) ([]byte, error) {
	r := &reader{data: data}
	n := r.count()
	var w writer
	// extend copies the section's entries and makes room for more.
	extend := func(more uint32) {
		w.uint(n + more)
		w.bytes(r.data...)
	}
	newTypes := uint32(len(m.types))
	switch id {
	case sectionType:
		extend(3)
		w.bytes(typeFunc, 4, typeI64, typeI32, typeI32, typeI32, 0)
		w.bytes(typeFunc, 3, typeI32, typeI32, typeI32, 1, typeI32)
		w.bytes(typeFunc, 1, typeI32, 0)
		m.readTypes(r, n)
	case sectionImport: // Go imports only functions
		m.imports = n
		extend(2)
		for i, name := range []string{DrainFunc, HookFunc} {
			w.sized([]byte(HostModule))
			w.sized([]byte(name))
			w.op(kindFunc, newTypes+uint32(i))
		}
	case sectionFunction:
		extend(1)
		w.uint(newTypes + 2)
		m.readFuncTypes(r, n)
	case sectionGlobal:
		m.state, m.limit, m.callLimit, m.gate = n, n+1, n+2, n+3
		extend(4)
		w.bytes(typeI64, 1) // mutable
		w.constant(opI64Const, emptyCursor)
		w.bytes(opEnd)
		for _, value := range []int64{emptyLimit, Batched, 0} {
			w.bytes(typeI32, 1)
			w.constant(opI32Const, value)
			w.bytes(opEnd)
		}
	case sectionExport:
		m.rewriteExports(&w, r, n)
	case sectionElement:
		m.rewriteElements(&w, r, n)
	case sectionCode:
		m.rewriteCode(&w, r, n)
	case sectionData:
		m.rewriteData(&w, r, n)
	case sectionTable, sectionMemory:
		w = data
	default:
		r.fail(fmt.Errorf("unknown section %d", id))
	}
	return w, r.err
}

func (m *module) readTypes(r *reader, n uint32) {
	for range n {
		form, params, results := r.byte(), r.sized(), r.sized()
		if form != typeFunc || len(results) > 1 {
			r.fail(errNotFromGo)
		}
		m.types = append(m.types, signature{uint32(len(params)), append(results, typeVoid)[0]})
	}
}

func (m *module) readFuncTypes(r *reader, n uint32) {
	for range n {
		t := r.uint()
		if t >= uint32(len(m.types)) {
			r.fail(errMalformed)
		}
		m.funcTypes = append(m.funcTypes, t)
	}
}

func (m *module) rewriteExports(w *writer, r *reader, n uint32) {
	w.uint(n + 3)
	w.sized([]byte(CallLimit))
	w.op(kindGlobal, m.callLimit)
	w.sized([]byte(Gate))
	w.op(kindGlobal, m.gate)
	w.sized([]byte(Goroutine))
	w.op(kindGlobal, globalG)
	for range n {
		w.sized(r.sized())
		kind, index := r.byte(), r.uint()
		if kind == kindFunc {
			index = m.shifted(index)
		}
		w.op(kind, index)
	}
}

func (m *module) rewriteElements(w *writer, r *reader, n uint32) {
	w.uint(n)
	for range n {
		w.bytes(0)
		w.constant(opI32Const, int64(segmentOffset(r)))
		w.bytes(opEnd)
		funcs := r.count()
		w.uint(funcs)
		for range funcs {
			w.uint(m.shifted(r.uint()))
		}
	}
}

// rewriteData joins the segments. The linker makes up to 100,000 of them, to
// leave out zeros, and each would slow the start of every instance.
func (m *module) rewriteData(w *writer, r *reader, n uint32) {
	m.Memory = make([]byte, logEnd, logEnd+2*len(r.data))
	for range n {
		addr, data := int(segmentOffset(r)), r.sized()
		if addr < logEnd {
			r.fail(errNotFromGo)
			return
		}
		m.Memory = append(m.Memory, make([]byte, max(addr+len(data)-len(m.Memory), 0))...)
		copy(m.Memory[addr:], data)
	}
	w.bytes(1, 0)
	w.constant(opI32Const, logEnd)
	w.bytes(opEnd)
	w.sized(m.Memory[logEnd:])
}

// segmentOffset reads the head of an active data or element segment.
func segmentOffset(r *reader) uint32 {
	mode, op, offset, end := r.byte(), r.byte(), r.uint(), r.byte()
	if mode != 0 || op != opI32Const || end != opEnd {
		r.fail(errNotFromGo)
	}
	return offset
}

func (m *module) rewriteCode(w *writer, r *reader, n uint32) {
	if int(n) != len(m.funcTypes) {
		r.fail(errMalformed)
		return
	}
	*w = make(writer, 0, 3*len(r.data))
	w.uint(n + 1)
	for i := range n {
		body, err := m.rewriteBody(i, r.sized())
		if err != nil {
			r.fail(fmt.Errorf("function %s: %w", m.names[m.imports+i], err))
			return
		}
		w.sized(body)
	}
	w.sized(m.drainBody())
}

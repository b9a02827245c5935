package heap

import "slices"

// A Func is a function of the runtime that takes memory, or that knows what it is for.
type Func uint8

// The functions, with the arguments that are read.
const (
	Malloc    Func = iota // (size, type, _) address
	GrowSlice             // (_, _, _, _, element)
	CopySlice             // (element, ...)
	MakeChan
	NewStack // (size) (low, high)
	NewSpan  // (_, pages, _) span
)

// A call is one that has not returned. A goroutine may be stopped in it and its
// stack moved, so it is known by the goroutine and the depth.
type call struct {
	g, depth uint64
	fn       Func
	size     uint64
	typ      *Type
}

// A Frame is the entry to a Func or the exit from it.
type Frame struct {
	Func
	Memory []byte
	G      uint64 // the address of the goroutine
	Args   uint64 // the address of the arguments, which the results follow
}

func (f Frame) word(i uint64) uint64 { return memory(f.Memory).word(f.Args + i*wordSize) }

func (h *Heap) depth(f Frame) uint64 { return memory(f.Memory).word(f.G+h.runtime.G.StackTop) - f.Args }

// caller returns the innermost call of a goroutine, or nil.
func (h *Heap) caller(g uint64) *call {
	for i := range slices.Backward(h.calls) {
		if h.calls[i].g == g {
			return &h.calls[i]
		}
	}
	return nil
}

// unwind forgets the calls of a goroutine from some depth on. Besides the one that
// returns, those are any that panicked, or that began again on a larger stack.
func (h *Heap) unwind(g, depth uint64) {
	h.calls = slices.DeleteFunc(h.calls, func(c call) bool { return c.g == g && c.depth >= depth })
}

// Enter follows the entry to a function.
func (h *Heap) Enter(f Frame) {
	c := call{g: f.G, depth: h.depth(f), fn: f.Func}
	h.unwind(c.g, c.depth)
	switch f.Func {
	case Malloc:
		c.size = f.word(0)
		if descriptor := f.word(1); descriptor != 0 {
			c.typ = h.described(f.Memory, descriptor)
		} else if outer := h.caller(f.G); outer != nil {
			c.typ = outer.typ
		}
	case GrowSlice:
		c.typ = h.described(f.Memory, f.word(4))
	case CopySlice:
		c.typ = h.described(f.Memory, f.word(0))
	case MakeChan:
		c.typ = h.channels
	case NewSpan:
		c.size = f.word(1) * PageSize
	}
	h.calls = append(h.calls, c)
}

// Exit follows the return from a function.
func (h *Heap) Exit(f Frame) {
	depth := h.depth(f)
	h.unwind(f.G, depth+1)
	c := *h.caller(f.G)
	h.unwind(f.G, depth)
	switch f.Func {
	case Malloc:
		// The general function may pass its request on to one for a size class.
		outer := h.caller(f.G)
		passedOn := outer != nil && outer.fn == Malloc && outer.size == c.size && outer.typ == c.typ
		if c.size > 0 && !passedOn {
			h.allocated(c.typ, uint32(f.word(3)), uint32(c.size))
		}
	case NewStack:
		h.cover(&Block{Type: h.stacks, Base: uint32(f.word(1)), Size: uint32(f.word(2) - f.word(1))})
	case NewSpan:
		if span := f.word(3); span != 0 {
			start := memory(f.Memory).word(span + h.runtime.Span.Start)
			for addr := start; addr < start+c.size; addr += PageSize {
				*h.page(addr) = page{objects: true}
			}
		}
	}
}

// Allocating returns the type of what a goroutine is allocating, or nil. The
// allocator clears an object before it tells the address, and so before there is a block.
func (h *Heap) Allocating(g uint64) *Type {
	switch c := h.caller(g); {
	case c == nil || c.fn != Malloc:
		return nil
	case c.typ == nil:
		return h.bytes
	default:
		return c.typ.Innermost()
	}
}

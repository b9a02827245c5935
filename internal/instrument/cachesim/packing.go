package cachesim

import "example.com/dodbench/internal/instrument/cachesim/model"

// Packings is the number of packed heaps that a Request can ask for. Each moves
// the small objects of every size one slot further. Sizes are multiples of 8
// bytes, so 8 slots take an object through all its places in a line of 64. The
// mean over all packings thus does not depend on what was allocated earlier.
const Packings = 8

// A packedHeap takes away the two ways in which earlier allocations decide which
// objects share a line: the holes that they leave, and the slot at which they end.
type packedHeap struct {
	packing int      // as in a Request
	skipped [256]int // slots, by the runtime's span class
	start   uint32   // the page of the first object; the globals lie below it
}

// hook skips collections, so that nothing is freed. It also has the allocator look
// again for the first object of each class, which leaves the slot that it found empty.
func (h *packedHeap) hook(c call) bool {
	if c.hook == hookSlot && c.exit && h.start == 0 {
		h.start = uint32(c.word(c.args+16)) &^ (heapPageSize - 1)
	}
	switch {
	case h.packing == 0:
		return false
	case c.hook == hookCollect:
		return !c.exit
	}
	skipped := &h.skipped[c.memory[c.args+8]]
	if !c.exit || *skipped == h.packing-1 {
		return false
	}
	*skipped++
	return true
}

// moveGlobals rewrites a trace as if the linker had put the globals further on, as it does when one is added.
func (h *packedHeap) moveGlobals(trace model.Trace, seed uint64) {
	const alignment = 16 // the most that a global has in WebAssembly
	if seed != 0 {
		trace.Shift(h.start, uint32(seed)*alignment)
	}
}

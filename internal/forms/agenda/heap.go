package agenda

// A Heap is a priority queue of every courier's job. The keys lie in the heap itself,
// so that comparing two follows no pointer.
type Heap struct {
	keys    []heapKey
	placeOf []uint32 // by id
}

// A heapKey is the tick in which a job is due, and below it the id.
type heapKey uint64

func keyOf(id, due uint32) heapKey { return heapKey(due)<<32 | heapKey(id) }

// precedes returns 1 if k comes before other and 0 if not, also where ticks wrap around.
func (k heapKey) precedes(other heapKey) int { return int((k - other) >> 63) }

// NewHeap returns an empty heap for the ids below n.
func NewHeap(n int) Heap { return Heap{make([]heapKey, 0, n), make([]uint32, n)} }

// Add enters the job of a courier that has none.
func (h *Heap) Add(id, due uint32) {
	h.keys = append(h.keys, 0)
	h.rise(len(h.keys)-1, keyOf(id, due))
}

// First returns the most urgent job, if there is any.
func (h *Heap) First() (id, due uint32, ok bool) {
	if len(h.keys) == 0 {
		return 0, 0, false
	}
	return uint32(h.keys[0]), uint32(h.keys[0] >> 32), true
}

// Hasten makes a courier's job due no later than it was.
func (h *Heap) Hasten(id, due uint32) { h.rise(int(h.placeOf[id]), keyOf(id, due)) }

// PostponeFirst makes the most urgent job due later. Such a job nearly always belongs
// near the bottom, so the gap goes all the way down first, which takes no branch on a key.
func (h *Heap) PostponeFirst(due uint32) {
	keys, placeOf := h.keys, h.placeOf
	key, gap := keyOf(uint32(keys[0]), due), 0
	for child := 1; child < len(keys); child = 2*gap + 1 {
		if child+1 < len(keys) {
			child += keys[child+1].precedes(keys[child])
		}
		keys[gap], placeOf[uint32(keys[child])] = keys[child], uint32(gap)
		gap = child
	}
	h.rise(gap, key)
}

// rise puts a key into a gap, or as far above it as it belongs.
func (h *Heap) rise(gap int, key heapKey) {
	keys, placeOf := h.keys, h.placeOf
	for gap > 0 {
		parent := (gap - 1) / 2
		if key.precedes(keys[parent]) == 0 {
			break
		}
		keys[gap], placeOf[uint32(keys[parent])] = keys[parent], uint32(gap)
		gap = parent
	}
	keys[gap], placeOf[uint32(key)] = key, uint32(gap)
}

// Package oop holds the object-oriented form of each scenario: an object per
// entity on the heap, reached through an interface.
package oop

import "example.com/dodbench/scenarios"

// A Heap says where a form's objects lie in memory. The code that runs is the
// same on both.
type Heap int

const (
	// Fresh objects lie in the order they are visited, as they do when a level
	// has just been loaded.
	Fresh Heap = iota
	// Aged objects lie in no relation to that order. Churn leads there: each
	// newcomer takes the memory of whichever object died last. The objects are
	// still packed without holes, so this is the kindest aged heap.
	Aged
)

// objectsPerBatch is how many objects the forms with early loads fetch at a time.
//
// On an aged heap no prefetcher knows where the next object is, and a method is so
// long that the processor sees only a few objects ahead. A loop that does nothing but
// load from each has many misses under way at once. Go has no prefetch instruction and
// drops a load whose value is unused, so these forms store what they load. They
// reach an object by a type assertion, since a call would make that loop too long again.
const objectsPerBatch = 64

// birthOrder returns the numbers 0 to n-1 in the order in which to allocate
// their objects. Go hands out neighboring addresses for objects of one size.
func (h Heap) birthOrder(seed uint64, n int) []uint32 {
	if h == Aged {
		return scenarios.Shuffled(seed, n)
	}
	order := make([]uint32, n)
	for i := range order {
		order[i] = uint32(i)
	}
	return order
}

// Package cuckoo places the keys of the lookup scenario in an open-addressed table,
// in the same way for every form that has one.
//
// Each key has two homes, and is in one of them. A key that arrives takes its first
// home, and whoever was there moves to its other one, and so on. A look-up then reads
// two slots and needs no loop, whose end the processor would have to guess.
package cuckoo

import (
	"math/bits"
	"math/rand/v2"
)

// A Hash gives every key its two homes, by two odd multipliers.
type Hash struct{ first, second uint64 }

// Homes returns the slots that may hold key, in a table of a size that [Place] chose.
// All bits of a key bear on the upper half of a product.
func (h Hash) Homes(key uint32, size int) (a, b int) {
	return int(uint64(key)*h.first>>32) & (size - 1), int(uint64(key)*h.second>>32) & (size - 1)
}

// Empty marks a slot that holds no key.
const Empty = -1

// maxMoves is far more than an insertion takes, unless it goes round in a circle.
const maxMoves = 200

// Place returns a hash, and for each slot the id of its key or Empty. The n keys must
// be distinct. The size is a power of two, and at least 2.5 n: at half full, most
// hashes fail.
func Place(n int, keyOf func(id int) uint32) (Hash, []int) {
	ids := make([]int, 1<<bits.Len(uint(n*5/2)))
	random := rand.NewPCG(1, 2)
	for {
		if h := (Hash{random.Uint64() | 1, random.Uint64() | 1}); h.fill(ids, n, keyOf) {
			return h, ids
		}
	}
}

// fill reports whether every key found a home.
func (h Hash) fill(ids []int, n int, keyOf func(id int) uint32) bool {
	for slot := range ids {
		ids[slot] = Empty
	}
	for id := range n {
		for homeless, slot, moves := id, Empty, 0; homeless != Empty; moves++ {
			if moves == maxMoves {
				return false
			}
			a, b := h.Homes(keyOf(homeless), len(ids))
			if slot == a { // it was just driven from there
				slot = b
			} else {
				slot = a
			}
			homeless, ids[slot] = ids[slot], homeless
		}
	}
	return true
}

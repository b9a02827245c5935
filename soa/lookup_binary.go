package soa

// lookup, by binary search: the rows are in order of key.
//
//	keys  [ ][ ][ ][2][ ][3][ ][1][ ][ ][ ][ ][ ][ ][ ]    in the order of the probes
//
// A look-up uses 4 bytes in each of about log2(n) places.

import (
	"cmp"
	"slices"

	"example.com/dodbench/scenarios"
)

func newSortedShop(in *scenarios.Lookup) *shop {
	items := shopItems(in)
	slices.SortFunc(items, func(a, b scenarios.LookupItem) int { return cmp.Compare(a.Key, b.Key) })
	return newShop(in, items)
}

type binaryShop struct{ *shop }

// NewLookupBinary returns the form soa-binary of lookup.
func NewLookupBinary(in *scenarios.Lookup) scenarios.Form[scenarios.LookupState] {
	return &binaryShop{newSortedShop(in)}
}

func (s *binaryShop) Tick() {
	for i, key := range s.in.Queries(s.tick) {
		s.answers[i] = 0
		if row, ok := slices.BinarySearch(s.keys, key); ok {
			s.answers[i] = s.prices[row]
		}
	}
	s.tick++
}

type branchlessShop struct{ *shop }

// NewLookupBranchless returns the form soa-branchless of lookup.
func NewLookupBranchless(in *scenarios.Lookup) scenarios.Form[scenarios.LookupState] {
	return &branchlessShop{newSortedShop(in)}
}

func (s *branchlessShop) Tick() {
	keys, prices := s.keys, s.prices[:len(s.keys)]
	if len(keys) == 0 {
		return
	}
	for i, key := range s.in.Queries(s.tick) {
		row := lastAtMost(keys, key)
		price := prices[row]
		if keys[row] != key { // this compiles to a conditional move
			price = 0
		}
		s.answers[i] = price
	}
	s.tick++
}

// lastAtMost returns the last row whose key is at most key, or else 0. It takes the
// same steps for every key. They use a mask, because Go keeps an if as a branch
// when its result is the address of a load.
func lastAtMost(keys []uint32, key uint32) (row int) {
	for size := len(keys); size > 1; size -= size >> 1 {
		half := size >> 1
		tooFar := int((int64(key) - int64(keys[row+half])) >> 63)
		row += half &^ tooFar
	}
	return row
}

package soa

// lookup, with vectors: 32 keys are compared at once, and no branch depends on
// where among 256 the key is.
//
//	keys  [k k k k k k k k ... k k k 0 0 0 0 0]    filled up with 0, which is no key
//	       '------------ one block -----------'
//
// A look-up fetches 4 bytes for each row, up to the end of the 256 that hold its key.

import (
	"example.com/dodbench/scenarios"
	"example.com/dodbench/soa/simd"
)

type vectorShop struct{ *shop }

// NewLookupSIMD returns the form soa-simd of lookup.
func NewLookupSIMD(in *scenarios.Lookup) scenarios.Form[scenarios.LookupState] {
	s := &vectorShop{newShop(in, shopItems(in))}
	s.keys = append(s.keys, make([]uint32, -in.N&(simd.IndexBlock-1))...)
	return s
}

func (s *vectorShop) Tick() {
	var rows [scenarios.LookupsPerTick]int
	simd.IndexEach(rows[:], s.keys, s.in.Queries(s.tick)[:])
	for i, row := range &rows {
		s.answers[i] = 0
		if row >= 0 {
			s.answers[i] = s.prices[row]
		}
	}
	s.tick++
}

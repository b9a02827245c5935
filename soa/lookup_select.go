package soa

// lookup, without an early exit: every key is compared, and a conditional move
// keeps the price of the one that is equal.
//
//	keys    [4][4][4][4][4][4][4][4] ...
//	prices  [4][4][4][4][4][4][4][4] ...
//
// A look-up uses and fetches 8 bytes of every row.

import "example.com/dodbench/scenarios"

type selectingShop struct{ *shop }

// NewLookupSelect returns the form soa-select of lookup.
func NewLookupSelect(in *scenarios.Lookup) scenarios.Form[scenarios.LookupState] {
	return &selectingShop{newShop(in, shopItems(in))}
}

// Tick tries four rows a round, as the scan with an exit does.
func (s *selectingShop) Tick() {
	keys, prices := s.keys, s.prices[:len(s.keys)]
	for i, key := range s.in.Queries(s.tick) {
		row, answer := 0, uint32(0)
		for ; row < len(keys)-3; row += 4 {
			answer = ifEqual(keys[row], key, prices[row], answer)
			answer = ifEqual(keys[row+1], key, prices[row+1], answer)
			answer = ifEqual(keys[row+2], key, prices[row+2], answer)
			answer = ifEqual(keys[row+3], key, prices[row+3], answer)
		}
		for ; row < len(keys); row++ {
			answer = ifEqual(keys[row], key, prices[row], answer)
		}
		s.answers[i] = answer
	}
	s.tick++
}

// ifEqual compiles to a conditional move, because both results are loaded before it is called.
func ifEqual(a, b, then, otherwise uint32) uint32 {
	if a == b {
		return then
	}
	return otherwise
}

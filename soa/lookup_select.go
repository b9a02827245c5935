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

func (s *selectingShop) Tick() {
	keys, prices := s.keys, s.prices[:len(s.keys)]
	for i, key := range s.in.Queries(s.tick) {
		var answer uint32
		for row, price := range prices {
			if keys[row] == key {
				answer = price
			}
		}
		s.answers[i] = answer
	}
	s.tick++
}

package soa

// lookup: the keys are a column of their own, scanned until the key turns up.
//
//	keys    [4][4][4][4][4][4][4][4] ...
//	prices  [4][4][4][4][4][4][4][4] ...    read once, at the row that was found
//
// A look-up passes half the rows on average. It uses 4 bytes of each, and fetches 4.

import "example.com/dodbench/scenarios"

type shop struct {
	in           *scenarios.Lookup
	tick         int
	answers      [scenarios.LookupsPerTick]uint32
	keys, prices []uint32
	details      []scenarios.LookupItemDetails
}

// NewLookup returns the form soa of lookup.
func NewLookup(in *scenarios.Lookup) scenarios.Form[scenarios.LookupState] {
	return newShop(in, shopItems(in))
}

func shopItems(in *scenarios.Lookup) []scenarios.LookupItem {
	items := make([]scenarios.LookupItem, in.N)
	for id := range items {
		items[id] = in.Item(id)
	}
	return items
}

func newShop(in *scenarios.Lookup, items []scenarios.LookupItem) *shop {
	s := &shop{
		in: in, keys: make([]uint32, len(items)), prices: make([]uint32, len(items)),
		details: make([]scenarios.LookupItemDetails, len(items)),
	}
	for row, item := range items {
		s.keys[row], s.prices[row], s.details[row] = item.Key, item.Price, item.LookupItemDetails
	}
	return s
}

// Tick tries four rows a round. Go does not unroll loops, and the speed of one this
// short would depend on where in a cache line its code starts. The scan is a
// closure because the compiler inlines that, and not a function of its size.
func (s *shop) Tick() {
	keys, prices := s.keys, s.prices
	scan := func(key uint32) uint32 {
		row := 0
		for ; row < len(keys)-3; row += 4 {
			switch key {
			case keys[row]:
				return prices[row]
			case keys[row+1]:
				return prices[row+1]
			case keys[row+2]:
				return prices[row+2]
			case keys[row+3]:
				return prices[row+3]
			}
		}
		for ; row < len(keys); row++ {
			if keys[row] == key {
				return prices[row]
			}
		}
		return 0
	}
	for i, key := range s.in.Queries(s.tick) {
		s.answers[i] = scan(key)
	}
	s.tick++
}

func (s *shop) Snapshot() scenarios.LookupState {
	items := make([]scenarios.LookupItem, len(s.details))
	for row, details := range s.details {
		items[details.ID] = scenarios.LookupItem{Key: s.keys[row], Price: s.prices[row], LookupItemDetails: details}
	}
	return scenarios.LookupState{Answers: s.answers, Items: items}
}

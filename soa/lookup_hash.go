package soa

// lookup, by a table of its own in two columns, in which a key is in one of two slots.
//
//	keys    [0][k][0][0][k][0][0][k] ...
//	prices  [0][p][0][0][p][0][0][p] ...
//
// A look-up uses 16 bytes in four lines, and has no branch on what it finds there.

import (
	"example.com/dodbench/internal/forms/cuckoo"
	"example.com/dodbench/scenarios"
)

type hashedShop struct {
	in           *scenarios.Lookup
	tick         int
	answers      [scenarios.LookupsPerTick]uint32
	hash         cuckoo.Hash
	keys, prices []uint32 // by slot

	slotOf  []uint32 // by id, like details
	details []scenarios.LookupItemDetails
}

// NewLookupHash returns the form soa-hash of lookup.
func NewLookupHash(in *scenarios.Lookup) scenarios.Form[scenarios.LookupState] {
	hash, ids := cuckoo.Place(in.N, in.Key)
	s := &hashedShop{
		in: in, hash: hash, keys: make([]uint32, len(ids)), prices: make([]uint32, len(ids)),
		slotOf: make([]uint32, in.N), details: make([]scenarios.LookupItemDetails, in.N),
	}
	for slot, id := range ids {
		if id != cuckoo.Empty {
			item := in.Item(id)
			s.keys[slot], s.prices[slot] = item.Key, item.Price
			s.slotOf[id], s.details[id] = uint32(slot), item.LookupItemDetails
		}
	}
	return s
}

func (s *hashedShop) Tick() {
	keys, prices, hash := s.keys, s.prices[:len(s.keys)], s.hash
	for i, key := range s.in.Queries(s.tick) {
		a, b := hash.Homes(key, len(keys))
		s.answers[i] = ifEqual(keys[a], key, prices[a], ifEqual(keys[b], key, prices[b], 0))
	}
	s.tick++
}

func (s *hashedShop) Snapshot() scenarios.LookupState {
	items := make([]scenarios.LookupItem, len(s.slotOf))
	for id, slot := range s.slotOf {
		items[id] = scenarios.LookupItem{Key: s.keys[slot], Price: s.prices[slot], LookupItemDetails: s.details[id]}
	}
	return scenarios.LookupState{Answers: s.answers, Items: items}
}

package aos

// lookup, by a table of its own, in which a key is in one of two slots. The price
// lies beside it.
//
//	slots  [0|0][key|price][0|0][0|0][key|price][0|0] ...    8 bytes a slot
//	cold   [slot|cold 24][slot|cold 24] ...                  by id
//
// A look-up uses 16 bytes in two lines, and has no branch on what it finds there.

import (
	"example.com/dodbench/internal/forms/cuckoo"
	"example.com/dodbench/scenarios"
)

type priceSlot struct{ key, price uint32 }

type coldItem struct {
	slot uint32
	scenarios.LookupItemDetails
}

type hashedShop struct {
	in      *scenarios.Lookup
	tick    int
	answers [scenarios.LookupsPerTick]uint32
	hash    cuckoo.Hash
	slots   []priceSlot
	cold    []coldItem
}

// NewLookupHash returns the form aos-hash of lookup.
func NewLookupHash(in *scenarios.Lookup) scenarios.Form[scenarios.LookupState] {
	hash, ids := cuckoo.Place(in.N, in.Key)
	s := &hashedShop{in: in, hash: hash, slots: make([]priceSlot, len(ids)), cold: make([]coldItem, in.N)}
	for slot, id := range ids {
		if id != cuckoo.Empty {
			item := in.Item(id)
			s.slots[slot], s.cold[id] = priceSlot{item.Key, item.Price}, coldItem{uint32(slot), item.LookupItemDetails}
		}
	}
	return s
}

func (s *hashedShop) Tick() {
	slots, hash := s.slots, s.hash
	for i, key := range s.in.Queries(s.tick) {
		a, b := hash.Homes(key, len(slots))
		s.answers[i] = slots[a].priceOf(key) | slots[b].priceOf(key)
	}
	s.tick++
}

// priceOf compiles to a conditional move, because the slot is loaded before it is called.
func (slot priceSlot) priceOf(key uint32) uint32 {
	if slot.key == key {
		return slot.price
	}
	return 0
}

func (s *hashedShop) Snapshot() scenarios.LookupState {
	items := make([]scenarios.LookupItem, len(s.cold))
	for id, item := range s.cold {
		slot := s.slots[item.slot]
		items[id] = scenarios.LookupItem{Key: slot.key, Price: slot.price, LookupItemDetails: item.LookupItemDetails}
	}
	return scenarios.LookupState{Answers: s.answers, Items: items}
}

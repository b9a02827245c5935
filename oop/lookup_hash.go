package oop

// lookup, by a table of its own, in which a key is in one of two slots.
//
//	slots  [0|nil][key|type|ptr][0|nil][0|nil][key|type|ptr] ...   24 bytes a slot
//	                         |                           |
//	heap      [key, price 8|cold 24]      [key, price 8|cold 24]
//
// A look-up uses one or two slots, and 4 bytes of the object.

import (
	"example.com/dodbench/internal/forms/cuckoo"
	"example.com/dodbench/scenarios"
)

type wareSlot struct {
	key  uint32 // 0 if it is empty
	ware ware
}

type hashedShop struct {
	in      *scenarios.Lookup
	tick    int
	answers [scenarios.LookupsPerTick]uint32
	hash    cuckoo.Hash
	slots   []wareSlot
}

// NewLookupHash returns the form oop-hash of lookup.
func NewLookupHash(in *scenarios.Lookup) scenarios.Form[scenarios.LookupState] {
	hash, ids := cuckoo.Place(in.N, in.Key)
	s := &hashedShop{in: in, hash: hash, slots: make([]wareSlot, len(ids))}
	for slot, id := range ids {
		if id != cuckoo.Empty {
			s.slots[slot] = wareSlot{in.Key(id), &shopItem{in.Item(id)}}
		}
	}
	return s
}

func (s *hashedShop) Tick() {
	slots, hash := s.slots, s.hash
	for i, key := range s.in.Queries(s.tick) {
		a, b := hash.Homes(key, len(slots))
		// A mask picks the slot, because Go keeps an if as a branch when its result
		// is the address of a load.
		notInA := int(-int64(slots[a].key^key) >> 63)
		slot := &slots[a^(a^b)&notInA]
		s.answers[i] = 0
		if slot.key == key {
			s.answers[i] = slot.ware.price()
		}
	}
	s.tick++
}

func (s *hashedShop) Snapshot() scenarios.LookupState {
	items := make([]scenarios.LookupItem, s.in.N)
	for _, slot := range s.slots {
		if slot.ware != nil {
			item := slot.ware.state()
			items[item.ID] = item
		}
	}
	return scenarios.LookupState{Answers: s.answers, Items: items}
}

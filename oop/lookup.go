package oop

// lookup: a Go map from key to object, and the object is asked for its price.
//
//	map   [control 8][key|type|ptr] x 8, [control 8] ...   24 bytes a slot
//	                            |
//	heap  [key, price 8|cold 24]                           32 bytes each
//
// A look-up uses 8 control bytes, a slot and 4 bytes of the object.

import "example.com/dodbench/scenarios"

// A ware is anything that has a price.
type ware interface {
	price() uint32
	state() scenarios.LookupItem
}

type shopItem struct{ scenarios.LookupItem }

func (i *shopItem) price() uint32               { return i.Price }
func (i *shopItem) state() scenarios.LookupItem { return i.LookupItem }

type shop struct {
	in      *scenarios.Lookup
	tick    int
	answers [scenarios.LookupsPerTick]uint32
	wares   map[uint32]ware
}

// NewLookup returns the form oop of lookup. It has no aged twin: look-ups come in
// random order, so no order of the heap is better than another.
func NewLookup(in *scenarios.Lookup) scenarios.Form[scenarios.LookupState] {
	s := &shop{in: in, wares: make(map[uint32]ware, in.N)}
	for id := range in.N {
		item := &shopItem{in.Item(id)}
		s.wares[item.Key] = item
	}
	return s
}

func (s *shop) Tick() {
	for i, key := range s.in.Queries(s.tick) {
		s.answers[i] = 0
		if w := s.wares[key]; w != nil {
			s.answers[i] = w.price()
		}
	}
	s.tick++
}

func (s *shop) Snapshot() scenarios.LookupState {
	items := make([]scenarios.LookupItem, len(s.wares))
	for _, w := range s.wares {
		item := w.state()
		items[item.ID] = item
	}
	return scenarios.LookupState{Answers: s.answers, Items: items}
}

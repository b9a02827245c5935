package aos

// lookup: whole records, scanned from the first until the key turns up.
//
//	[key, price 8|cold 24][key, price 8|cold 24][key, price 8|cold 24] ...
//
// A look-up passes half the records on average. It uses 4 bytes of each, and
// fetches 32.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

type shop struct {
	in      *scenarios.Lookup
	tick    int
	answers [scenarios.LookupsPerTick]uint32
	items   []scenarios.LookupItem // by id
}

// NewLookup returns the form aos of lookup.
func NewLookup(in *scenarios.Lookup) scenarios.Form[scenarios.LookupState] { return newShop(in) }

func newShop(in *scenarios.Lookup) *shop {
	s := &shop{in: in, items: make([]scenarios.LookupItem, in.N)}
	for id := range s.items {
		s.items[id] = in.Item(id)
	}
	return s
}

// Tick tries four rows a round. Go does not unroll loops, and the speed of one this
// short would depend on where in a cache line its code starts. The scan is a
// closure because the compiler inlines that, and not a function of its size.
func (s *shop) Tick() {
	items := s.items
	scan := func(key uint32) uint32 {
		row := 0
		for ; row < len(items)-3; row += 4 {
			switch four := items[row : row+4]; key {
			case four[0].Key:
				return four[0].Price
			case four[1].Key:
				return four[1].Price
			case four[2].Key:
				return four[2].Price
			case four[3].Key:
				return four[3].Price
			}
		}
		for ; row < len(items); row++ {
			if items[row].Key == key {
				return items[row].Price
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
	return scenarios.LookupState{Answers: s.answers, Items: slices.Clone(s.items)}
}

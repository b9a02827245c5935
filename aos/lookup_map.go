package aos

// lookup, by map: a Go map gives the row of a whole record.
//
//	rowOf  [control 8][key|row] x 8, [control 8] ...     8 bytes a slot
//	                        |
//	items  [key, price 8|cold 24][key, price 8|cold 24] ...
//
// A look-up uses 8 control bytes, a slot and 4 bytes of the record.

import "example.com/dodbench/scenarios"

type mappedShop struct {
	*shop
	rowOf map[uint32]uint32
}

// NewLookupMap returns the form aos-map of lookup.
func NewLookupMap(in *scenarios.Lookup) scenarios.Form[scenarios.LookupState] {
	s := &mappedShop{newShop(in), make(map[uint32]uint32, in.N)}
	for row, item := range s.items {
		s.rowOf[item.Key] = uint32(row)
	}
	return s
}

func (s *mappedShop) Tick() {
	for i, key := range s.in.Queries(s.tick) {
		s.answers[i] = 0
		if row, ok := s.rowOf[key]; ok {
			s.answers[i] = s.items[row].Price
		}
	}
	s.tick++
}

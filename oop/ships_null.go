package oop

// ships, with null objects: an empty slot points to a stand-in that does nothing, so no
// pointer is nil and nothing is checked.
//
//	heap   [hull 16|engine|shield|turret|radar] ...    48 bytes each
//	                  |      |      |      |
//	parts       [engine 12]  | [turret 12] |
//	stand-ins            [0 0 0]         [0 0]         one of each kind, for all ships
//
// A tick fetches the same bytes as with nil, and does the work of four parts for every
// ship. The stand-ins have the types of real parts. Behind an interface, each would
// only trade a check for a call that is as hard to predict.

import "example.com/dodbench/scenarios"

type uncheckedShip ship

func (s *uncheckedShip) update() {
	s.engine.Drive(&s.hull)
	s.shield.Recharge(&s.hull)
	s.turret.Reload()
	s.radar.Turn()
}

type uncheckedFleet struct {
	*shipyard
	vessels []vessel // by id
}

// NewShipsWithNullObjects returns the form oop-null of ships.
func NewShipsWithNullObjects(in *scenarios.Ships) scenarios.Form[[]scenarios.Ship] {
	var zero scenarios.Ship
	standIns := shipParts{&zero.Engine, &zero.Shield, &zero.Turret, &zero.Radar}
	f := &uncheckedFleet{newShipyard(in, Fresh, standIns), make([]vessel, in.N)}
	for id, s := range f.ships {
		f.vessels[id] = (*uncheckedShip)(s)
	}
	return f
}

func (f *uncheckedFleet) Tick() {
	f.refitShips()
	for _, v := range f.vessels {
		v.update()
	}
}

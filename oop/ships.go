package oop

// ships: an object with a pointer for each slot, which is nil if the slot is empty.
//
//	list   [type|ptr][type|ptr] ...                    16 bytes each
//	             |
//	heap   [hull 16|engine|shield|turret|radar] ...    48 bytes each
//	                  |     nil     |     nil
//	parts          [engine 12]   [turret 12]
//
// A tick fetches 16 + 48 bytes per ship and the parts that it has, and makes four checks.

import "example.com/dodbench/scenarios"

// A vessel is anything that a fleet updates.
type vessel interface{ update() }

type ship struct {
	hull scenarios.ShipHull
	shipParts
}

type shipParts struct {
	engine *scenarios.ShipEngine
	shield *scenarios.ShipShield
	turret *scenarios.ShipTurret
	radar  *scenarios.ShipRadar
}

func (s *ship) update() {
	if s.engine != nil {
		s.engine.Drive(&s.hull)
	}
	if s.shield != nil {
		s.shield.Recharge(&s.hull)
	}
	if s.turret != nil {
		s.turret.Reload()
	}
	if s.radar != nil {
		s.radar.Turn()
	}
}

type checkedFleet struct {
	*shipyard
	vessels []vessel // by id
}

// NewShips returns the forms oop and oop-aged of ships.
func NewShips(in *scenarios.Ships, heap Heap) scenarios.Form[[]scenarios.Ship] {
	f := &checkedFleet{newShipyard(in, heap, shipParts{}), make([]vessel, in.N)}
	for id, s := range f.ships {
		f.vessels[id] = s
	}
	return f
}

func (f *checkedFleet) Tick() {
	f.refitShips()
	for _, v := range f.vessels {
		v.update()
	}
}

package oop

// What the object-oriented forms of ships share: building and refitting. Their hot
// loops are in ships.go and ships_null.go.

import "example.com/dodbench/scenarios"

// A shipyard keeps a berth for every part that a ship could have. So a refit
// allocates nothing, and a fresh heap stays fresh.
type shipyard struct {
	in    *scenarios.Ships
	tick  int
	ships []*ship   // by id
	empty shipParts // what empty slots point to

	berthOf []uint32 // by id
	engines []scenarios.ShipEngine
	shields []scenarios.ShipShield
	turrets []scenarios.ShipTurret
	radars  []scenarios.ShipRadar
}

func newShipyard(in *scenarios.Ships, heap Heap, empty shipParts) *shipyard {
	y := &shipyard{
		in: in, ships: make([]*ship, in.N), empty: empty, berthOf: heap.birthOrder(in.Seed+2, in.N),
		engines: make([]scenarios.ShipEngine, in.N), shields: make([]scenarios.ShipShield, in.N),
		turrets: make([]scenarios.ShipTurret, in.N), radars: make([]scenarios.ShipRadar, in.N),
	}
	for _, id := range heap.birthOrder(in.Seed, in.N) {
		y.ships[id] = &ship{hull: in.Hull(id)}
		for _, r := range in.Outfit(id) {
			y.refit(r)
		}
	}
	return y
}

func (y *shipyard) refitShips() {
	for _, r := range y.in.Refits(y.tick) {
		y.refit(r)
	}
	y.tick++
}

func (y *shipyard) refit(r scenarios.ShipRefit) {
	s, berth, fits := y.ships[r.ID], y.berthOf[r.ID], y.in.Fits(r, y.tick)
	switch r.Slot {
	case scenarios.EngineSlot:
		if s.engine = y.empty.engine; fits {
			s.engine, y.engines[berth] = &y.engines[berth], r.Engine()
		}
	case scenarios.ShieldSlot:
		if s.shield = y.empty.shield; fits {
			s.shield, y.shields[berth] = &y.shields[berth], r.Shield()
		}
	case scenarios.TurretSlot:
		if s.turret = y.empty.turret; fits {
			s.turret, y.turrets[berth] = &y.turrets[berth], r.Turret()
		}
	case scenarios.RadarSlot:
		if s.radar = y.empty.radar; fits {
			s.radar, y.radars[berth] = &y.radars[berth], r.Radar()
		}
	}
}

func (y *shipyard) Snapshot() []scenarios.Ship {
	all := make([]scenarios.Ship, len(y.ships))
	for id, s := range y.ships {
		state := &all[id]
		state.ShipHull = s.hull
		if s.engine != y.empty.engine {
			state.Has, state.Engine = state.Has|scenarios.EngineSlot, *s.engine
		}
		if s.shield != y.empty.shield {
			state.Has, state.Shield = state.Has|scenarios.ShieldSlot, *s.shield
		}
		if s.turret != y.empty.turret {
			state.Has, state.Turret = state.Has|scenarios.TurretSlot, *s.turret
		}
		if s.radar != y.empty.radar {
			state.Has, state.Radar = state.Has|scenarios.RadarSlot, *s.radar
		}
	}
	return all
}

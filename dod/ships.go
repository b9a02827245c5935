package dod

// ships: a table for each kind of part. A ship does not know its parts; a part knows
// its ship. Every row is a part, so there is nothing to check.
//
//	hulls    [hull 16][hull 16][hull 16] ...    by id
//	engines  [engine 12][engine 12] ...         one for each that there is
//	owners   [id]       [id] ...                the same rows; likewise for the other parts
//
// A tick fetches 8 or 12 bytes per part, and for an engine or a shield also its owner
// and that hull. An empty slot costs nothing.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

type shipTables struct {
	in      *scenarios.Ships
	tick    int
	hulls   []scenarios.ShipHull // by id
	engines partTable[scenarios.ShipEngine]
	shields partTable[scenarios.ShipShield]
	turrets partTable[scenarios.ShipTurret]
	radars  partTable[scenarios.ShipRadar]
}

// NewShips returns the form dod of ships. If parts come and go, its rows start in
// the disorder which that leads to.
func NewShips(in *scenarios.Ships) scenarios.Form[[]scenarios.Ship] {
	return newShipTables(in, in.PartsChurn)
}

func newShipTables(in *scenarios.Ships, shuffled bool) *shipTables {
	w := &shipTables{in: in, hulls: make([]scenarios.ShipHull, in.N)}
	w.engines.reserve(in)
	w.shields.reserve(in)
	w.turrets.reserve(in)
	w.radars.reserve(in)
	order := scenarios.Shuffled(in.Seed, in.N)
	for id := range uint32(in.N) {
		if shuffled {
			id = order[id]
		}
		w.hulls[id] = in.Hull(id)
		for _, r := range in.Outfit(id) {
			w.refit(r)
		}
	}
	return w
}

func (w *shipTables) Tick() {
	w.refitShips()
	w.runParts()
}

func (w *shipTables) runParts() {
	hulls := w.hulls
	engines, shields, turrets, radars := w.engines.parts, w.shields.parts, w.turrets.parts, w.radars.parts
	for row, owner := range w.engines.owners[:len(engines)] {
		engines[row].Drive(&hulls[owner])
	}
	for row, owner := range w.shields.owners[:len(shields)] {
		shields[row].Recharge(&hulls[owner])
	}
	for row := range turrets {
		turrets[row].Reload()
	}
	for row := range radars {
		radars[row].Turn()
	}
}

func (w *shipTables) refitShips() {
	for _, r := range w.in.Refits(w.tick) {
		w.refit(r)
	}
	w.tick++
}

func (w *shipTables) refit(r scenarios.ShipRefit) {
	fits := w.in.Fits(r, w.tick)
	switch r.Slot {
	case scenarios.EngineSlot:
		w.engines.refit(r.ID, r.Engine(), fits)
	case scenarios.ShieldSlot:
		w.shields.refit(r.ID, r.Shield(), fits)
	case scenarios.TurretSlot:
		w.turrets.refit(r.ID, r.Turret(), fits)
	case scenarios.RadarSlot:
		w.radars.refit(r.ID, r.Radar(), fits)
	}
}

// A partTable holds the parts of one kind, without gaps.
type partTable[Part any] struct {
	parts  []Part
	owners []uint32
	rowOf  []int32 // by owner, or noPart; used only by refits
}

const noPart = -1

func (t *partTable[Part]) reserve(in *scenarios.Ships) {
	t.parts, t.owners = make([]Part, 0, in.RoomPerSlot), make([]uint32, 0, in.RoomPerSlot)
	t.rowOf = slices.Repeat([]int32{noPart}, in.N)
}

// refit is where the check has gone: it is made once per refit, and not once per tick.
func (t *partTable[Part]) refit(owner uint32, part Part, fits bool) {
	switch row := t.rowOf[owner]; {
	case fits && row != noPart:
		t.parts[row] = part
	case fits:
		t.rowOf[owner] = int32(len(t.parts))
		t.parts, t.owners = append(t.parts, part), append(t.owners, owner)
	case row != noPart:
		last := len(t.parts) - 1
		t.parts[row], t.owners[row] = t.parts[last], t.owners[last]
		t.rowOf[t.owners[last]] = row
		t.rowOf[owner] = noPart
		t.parts, t.owners = t.parts[:last], t.owners[:last]
	}
}

func (w *shipTables) Snapshot() []scenarios.Ship {
	all := make([]scenarios.Ship, len(w.hulls))
	for id, hull := range w.hulls {
		all[id].ShipHull = hull
	}
	for row, id := range w.engines.owners {
		all[id].Has, all[id].Engine = all[id].Has|scenarios.EngineSlot, w.engines.parts[row]
	}
	for row, id := range w.shields.owners {
		all[id].Has, all[id].Shield = all[id].Has|scenarios.ShieldSlot, w.shields.parts[row]
	}
	for row, id := range w.turrets.owners {
		all[id].Has, all[id].Turret = all[id].Has|scenarios.TurretSlot, w.turrets.parts[row]
	}
	for row, id := range w.radars.owners {
		all[id].Has, all[id].Radar = all[id].Has|scenarios.RadarSlot, w.radars.parts[row]
	}
	return all
}

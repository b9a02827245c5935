package aos

// ships: whole records with room for every part, and a bit for each that is there.
//
//	[hull 16|has|engine 12|shield 12|turret 12|radar 8][hull 16|has| ...
//
// A tick fetches 64 bytes per ship, and makes four checks.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

type flaggedFleet struct {
	in    *scenarios.Ships
	tick  int
	ships []scenarios.Ship // by id
}

// NewShips returns the form aos of ships.
func NewShips(in *scenarios.Ships) scenarios.Form[[]scenarios.Ship] { return newFlaggedFleet(in) }

func newFlaggedFleet(in *scenarios.Ships) *flaggedFleet {
	f := &flaggedFleet{in: in, ships: make([]scenarios.Ship, in.N)}
	for id := range uint32(in.N) {
		f.ships[id].ShipHull = in.Hull(id)
		for _, r := range in.Outfit(id) {
			f.refit(r)
		}
	}
	return f
}

func (f *flaggedFleet) Tick() {
	f.refitShips()
	ships := f.ships
	for i := range ships {
		s := &ships[i]
		if s.Has&scenarios.EngineSlot != 0 {
			s.Engine.Drive(&s.ShipHull)
		}
		if s.Has&scenarios.ShieldSlot != 0 {
			s.Shield.Recharge(&s.ShipHull)
		}
		if s.Has&scenarios.TurretSlot != 0 {
			s.Turret.Reload()
		}
		if s.Has&scenarios.RadarSlot != 0 {
			s.Radar.Turn()
		}
	}
}

func (f *flaggedFleet) refitShips() {
	for _, r := range f.in.Refits(f.tick) {
		f.refit(r)
	}
	f.tick++
}

func (f *flaggedFleet) refit(r scenarios.ShipRefit) {
	s, fits := &f.ships[r.ID], f.in.Fits(r, f.tick)
	if s.Has &^= r.Slot; fits {
		s.Has |= r.Slot
	}
	switch r.Slot {
	case scenarios.EngineSlot:
		if s.Engine = (scenarios.ShipEngine{}); fits {
			s.Engine = r.Engine()
		}
	case scenarios.ShieldSlot:
		if s.Shield = (scenarios.ShipShield{}); fits {
			s.Shield = r.Shield()
		}
	case scenarios.TurretSlot:
		if s.Turret = (scenarios.ShipTurret{}); fits {
			s.Turret = r.Turret()
		}
	case scenarios.RadarSlot:
		if s.Radar = (scenarios.ShipRadar{}); fits {
			s.Radar = r.Radar()
		}
	}
}

func (f *flaggedFleet) Snapshot() []scenarios.Ship { return slices.Clone(f.ships) }

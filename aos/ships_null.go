package aos

// ships, without checks: a missing part is all zero, and running it changes nothing.
//
//	[hull 16|has|engine 12|0 0 0|turret 12|0 0][hull 16|has| ...
//
// A tick fetches 64 bytes per ship, and does the work of four parts for every one.

import "example.com/dodbench/scenarios"

type uncheckedFleet struct{ *flaggedFleet }

// NewShipsWithNullParts returns the form aos-null of ships.
func NewShipsWithNullParts(in *scenarios.Ships) scenarios.Form[[]scenarios.Ship] {
	return &uncheckedFleet{newFlaggedFleet(in)}
}

func (f *uncheckedFleet) Tick() {
	f.refitShips()
	ships := f.ships
	for i := range ships {
		s := &ships[i]
		s.Engine.Drive(&s.ShipHull)
		s.Shield.Recharge(&s.ShipHull)
		s.Turret.Reload()
		s.Radar.Turn()
	}
}

package aos

// alarm: whole records, each with a countdown that every tick looks at.
//
//	[hot 20|cold 44][hot 20|cold 44][hot 20|cold 44] ...
//
// For a lookout with nothing to do a tick uses 4 bytes, and fetches 64.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

type outpost struct {
	in       *scenarios.Alarm
	tick     int
	lookouts []scenarios.Lookout // by id
}

// NewAlarm returns the form aos of alarm.
func NewAlarm(in *scenarios.Alarm) scenarios.Form[[]scenarios.Lookout] {
	g := &outpost{in: in, lookouts: make([]scenarios.Lookout, in.N)}
	for id := range g.lookouts {
		g.lookouts[id] = in.Lookout(id)
	}
	return g
}

func (g *outpost) Tick() {
	lookouts := g.lookouts
	if g.tick%scenarios.AlarmTicks == 0 {
		for id := range lookouts {
			lookouts[id].Wait = g.in.Turn(id)
		}
	}
	for id := range lookouts {
		if s := &lookouts[id]; s.Wait > 0 {
			if s.Wait--; s.Wait == 0 {
				s.Cover = g.in.ChooseCover(g.tick, s.Pos)
			}
		}
	}
	g.tick++
}

func (g *outpost) Snapshot() []scenarios.Lookout { return slices.Clone(g.lookouts) }

package aos

// teams: whole records, and a team field that is tested on every one.
//
//	[pos, team 12|cold 52][pos, team 12|cold 52][pos, team 12|cold 52] ...
//
// For a bystander a tick uses 1 byte, and fetches 64.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

type teamWorld struct {
	in      *scenarios.Teams
	tick    int
	seekers scenarios.Seekers
	units   []scenarios.TeamUnit // by id
}

// NewTeams returns the form aos of teams.
func NewTeams(in *scenarios.Teams) scenarios.Form[scenarios.TeamsState] {
	w := &teamWorld{in: in, seekers: in.Seekers(), units: make([]scenarios.TeamUnit, in.N)}
	for id := range w.units {
		w.units[id] = in.Unit(id)
	}
	return w
}

func (w *teamWorld) Tick() {
	units, seekers := w.units, &w.seekers
	for _, change := range w.in.Changes(w.tick) {
		units[change.ID].Team = change.To
	}
	seekers.Forget()
	for id := range units {
		switch u := &units[id]; {
		case u.Team > scenarios.TeamTargets: // a bystander costs one test
		case u.Team == scenarios.TeamThreats:
			seekers.Avoid(u.Pos)
		default:
			seekers.Consider(uint32(id), u.Pos)
		}
	}
	w.in.Steer(seekers, w.tick, func(id uint32) scenarios.Vec2 { return units[id].Pos })
	w.tick++
}

func (w *teamWorld) Snapshot() scenarios.TeamsState {
	return scenarios.TeamsState{Seekers: w.seekers, Units: slices.Clone(w.units)}
}

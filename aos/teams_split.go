package aos

// teams, split: position and team lie apart from the rest.
//
//	presence  [12][12][12][12][12] ...
//	details   [cold 52][cold 52] ...
//
// For a bystander a tick uses 1 byte, and fetches 12.

import "example.com/dodbench/scenarios"

type splitTeamWorld struct {
	in       *scenarios.Teams
	tick     int
	seekers  scenarios.Seekers
	presence []scenarios.TeamPresence // by id
	details  []scenarios.TeamUnitDetails
}

// NewTeamsSplit returns the form aos-split of teams.
func NewTeamsSplit(in *scenarios.Teams) scenarios.Form[scenarios.TeamsState] {
	w := &splitTeamWorld{
		in: in, seekers: in.Seekers(),
		presence: make([]scenarios.TeamPresence, in.N), details: make([]scenarios.TeamUnitDetails, in.N),
	}
	for id := range in.N {
		u := in.Unit(id)
		w.presence[id], w.details[id] = u.TeamPresence, u.TeamUnitDetails
	}
	return w
}

func (w *splitTeamWorld) Tick() {
	presence, seekers := w.presence, &w.seekers
	for _, change := range w.in.Changes(w.tick) {
		presence[change.ID].Team = change.To
	}
	seekers.Forget()
	for id := range presence {
		switch p := &presence[id]; {
		case p.Team > scenarios.TeamTargets: // a bystander costs one test
		case p.Team == scenarios.TeamThreats:
			seekers.Avoid(p.Pos)
		default:
			seekers.Consider(uint32(id), p.Pos)
		}
	}
	w.in.Steer(seekers, w.tick, func(id uint32) scenarios.Vec2 { return presence[id].Pos })
	w.tick++
}

func (w *splitTeamWorld) Snapshot() scenarios.TeamsState {
	units := make([]scenarios.TeamUnit, len(w.details))
	for id := range units {
		units[id].TeamPresence, units[id].TeamUnitDetails = w.presence[id], w.details[id]
	}
	return scenarios.TeamsState{Seekers: w.seekers, Units: units}
}

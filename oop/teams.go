package oop

// teams: every unit is asked to show itself, and looks at its own team.
//
//	list  [type|ptr][type|ptr][type|ptr] ...             16 bytes each
//	            |         |         |
//	heap  [pos, team 12|cold 52] [pos, team 12|cold 52]  64 bytes each
//
// For a bystander a tick uses 16 + 1 bytes, and fetches 16 + 64.

import "example.com/dodbench/scenarios"

// A teamMember is anything that takes sides.
type teamMember interface {
	join(team scenarios.Team) (left scenarios.Team)
	showTo(seekers *scenarios.Seekers)
	position() scenarios.Vec2
	state() scenarios.TeamUnit
}

type teamUnit struct{ scenarios.TeamUnit }

func (u *teamUnit) join(team scenarios.Team) (left scenarios.Team) {
	left, u.Team = u.Team, team
	return left
}

func (u *teamUnit) showTo(seekers *scenarios.Seekers) {
	switch {
	case u.Team > scenarios.TeamTargets: // a bystander costs one test
	case u.Team == scenarios.TeamThreats:
		seekers.Avoid(u.Pos)
	default:
		seekers.Consider(u.ID, u.Pos)
	}
}

func (u *teamUnit) position() scenarios.Vec2  { return u.Pos }
func (u *teamUnit) state() scenarios.TeamUnit { return u.TeamUnit }

type teamWorld struct {
	in      *scenarios.Teams
	tick    int
	seekers scenarios.Seekers
	members []teamMember // by id
}

// NewTeams returns the forms oop and oop-aged of teams.
func NewTeams(in *scenarios.Teams, heap Heap) scenarios.Form[scenarios.TeamsState] {
	return newTeamWorld(in, heap)
}

func newTeamWorld(in *scenarios.Teams, heap Heap) *teamWorld {
	w := &teamWorld{in: in, seekers: in.Seekers(), members: make([]teamMember, in.N)}
	for _, id := range heap.birthOrder(in.Seed, in.N) {
		w.members[id] = &teamUnit{in.Unit(int(id))}
	}
	return w
}

func (w *teamWorld) Tick() {
	for _, change := range w.in.Changes(w.tick) {
		w.members[change.ID].join(change.To)
	}
	w.seekers.Forget()
	for _, m := range w.members {
		m.showTo(&w.seekers)
	}
	w.steer()
}

func (w *teamWorld) steer() {
	w.in.Steer(&w.seekers, w.tick, func(id uint32) scenarios.Vec2 { return w.members[id].position() })
	w.tick++
}

func (w *teamWorld) Snapshot() scenarios.TeamsState {
	units := make([]scenarios.TeamUnit, len(w.members))
	for id, m := range w.members {
		units[id] = m.state()
	}
	return scenarios.TeamsState{Seekers: w.seekers, Units: units}
}

package soa

// teams, with vectors: the same scratch tables, eight rows at a time.
//
//	x  [0 1 2 3 4 5 6 7][8 9 ...
//	y  [0 1 2 3 4 5 6 7][8 9 ...
//	    '- one register -'
//
// A tick touches the same bytes as the filtered form.
// The hot loops are those of members in teams_filter.go, and Repel and Nearest in simd/survey.go.

import (
	"example.com/dodbench/scenarios"
	"example.com/dodbench/soa/simd"
)

type vectorTeamWorld struct{ *filteredTeamWorld }

// NewTeamsSIMD returns the form soa-simd of teams.
func NewTeamsSIMD(in *scenarios.Teams) scenarios.Form[scenarios.TeamsState] {
	return &vectorTeamWorld{newFilteredTeamWorld(in)}
}

func (w *vectorTeamWorld) Tick() {
	w.changeTeams()
	_, x, y := w.members(scenarios.TeamThreats)
	for i := range w.seekers {
		s := &w.seekers[i]
		s.PushX, s.PushY = simd.Repel(x, y, s.Pos.X, s.Pos.Y, scenarios.TeamPush, scenarios.TeamSoftening)
	}
	ids, x, y := w.members(scenarios.TeamTargets)
	for i := range w.seekers {
		s := &w.seekers[i]
		s.Nearest, s.Distance2 = simd.Nearest(ids, x, y, s.Pos.X, s.Pos.Y)
	}
	w.steer()
}

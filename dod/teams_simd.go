package dod

// teams, with vectors: each lane reduces every eighth row, and the lanes are merged.
//
//	threats  x [0 1 2 3 4 5 6 7][8 9 ...    and y
//	targets  x [0 1 2 3 4 5 6 7][8 9 ...    and y and id
//
// A tick fetches 8 bytes per threat, 12 per target, and none for a bystander.
// The hot loops are Repel and Nearest in soa/simd/survey.go.

import (
	"example.com/dodbench/scenarios"
	"example.com/dodbench/soa/simd"
)

type vectorTeamWorld struct{ *teamWorld }

// NewTeamsSIMD returns the form dod-simd of teams.
func NewTeamsSIMD(in *scenarios.Teams) scenarios.Form[scenarios.TeamsState] {
	return &vectorTeamWorld{newTeamWorld(in)}
}

func (w *vectorTeamWorld) Tick() {
	w.changeTeams()
	for i := range w.seekers {
		s := &w.seekers[i]
		s.TeamSurvey = surveyTeams(s.Pos, &w.tables[scenarios.TeamThreats], &w.tables[scenarios.TeamTargets])
	}
	w.steer()
}

func surveyTeams(from scenarios.Vec2, threats, targets *teamTable) (s scenarios.TeamSurvey) {
	s.PushX, s.PushY = simd.Repel(threats.x, threats.y, from.X, from.Y, scenarios.TeamPush, scenarios.TeamSoftening)
	s.Nearest, s.Distance2 = simd.Nearest(targets.ids, targets.x, targets.y, from.X, from.Y)
	return s
}

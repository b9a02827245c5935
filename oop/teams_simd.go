package oop

// teams, with vectors: once a batch of positions lies in columns, objects can use
// the kernels that tables do.
//
//	batch  x [0 1 2 3 4 5 6 7][8 9 ...
//	       y [0 1 2 3 4 5 6 7][8 9 ...
//
// A tick fetches what oop-batched does. The hot loops are memberBatch.gather in
// teams_batched.go, and Repel and Nearest in soa/simd/survey.go.

import (
	"slices"

	"example.com/dodbench/scenarios"
	"example.com/dodbench/soa/simd"
)

func (b *memberBatch) surveyWithVectors(seekers *scenarios.Seekers, threats, targets []rosterEntry) {
	for entries := range slices.Chunk(threats, membersPerBatch) {
		_, x, y := b.gather(entries)
		for i := range seekers {
			s := &seekers[i]
			pushX, pushY := simd.Repel(x, y, s.Pos.X, s.Pos.Y, scenarios.TeamPush, scenarios.TeamSoftening)
			s.PushX, s.PushY = s.PushX+pushX, s.PushY+pushY
		}
	}
	for entries := range slices.Chunk(targets, membersPerBatch) {
		ids, x, y := b.gather(entries)
		for i := range seekers {
			s := &seekers[i]
			nearest, distance2 := simd.Nearest(ids, x, y, s.Pos.X, s.Pos.Y)
			s.Merge(scenarios.TeamSurvey{Nearest: nearest, Distance2: distance2})
		}
	}
}

type vectorRosterWorld struct {
	*rosterWorld
	batch memberBatch
}

// NewTeamsSIMD returns the form oop-simd of teams.
func NewTeamsSIMD(in *scenarios.Teams) scenarios.Form[scenarios.TeamsState] {
	return &vectorRosterWorld{rosterWorld: newRosterWorld(in)}
}

func (w *vectorRosterWorld) Tick() {
	w.changeTeams()
	w.seekers.Forget()
	w.batch.surveyWithVectors(&w.seekers, w.rosters[scenarios.TeamThreats], w.rosters[scenarios.TeamTargets])
	w.steer()
}

package oop

// teams, with rosters and early loads: a batch of members is asked for its positions,
// and the seekers map and reduce those as they would a table.
//
//	roster  [type|ptr|id][type|ptr|id] ...
//	batch   id [4][4] ...   x [4][4] ...   y [4][4] ...    stays in the first-level cache
//
// A tick fetches what oop-rosters does, but its misses overlap. The loops over a batch
// are AvoidAll and ConsiderAll in scenarios/teams_seekers.go.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

// membersPerBatch is more than objectsPerBatch, because every batch ends in a reduction.
const membersPerBatch = 512

type memberBatch struct {
	ids  [membersPerBatch]uint32
	x, y [membersPerBatch]float32
}

func (b *memberBatch) gather(entries []rosterEntry) (ids []uint32, x, y []float32) {
	ids, x, y = b.ids[:len(entries)], b.x[:len(entries)], b.y[:len(entries)]
	for i, entry := range entries {
		pos := entry.member.position()
		b.ids[i], b.x[i], b.y[i] = entry.id, pos.X, pos.Y
	}
	return ids, x, y
}

// survey shows threats and targets to the seekers.
func (b *memberBatch) survey(seekers *scenarios.Seekers, threats, targets []rosterEntry) {
	for entries := range slices.Chunk(threats, membersPerBatch) {
		_, x, y := b.gather(entries)
		for i := range seekers {
			seekers[i].AvoidAll(x, y)
		}
	}
	for entries := range slices.Chunk(targets, membersPerBatch) {
		ids, x, y := b.gather(entries)
		for i := range seekers {
			seekers[i].ConsiderAll(ids, x, y)
		}
	}
}

type batchedRosterWorld struct {
	*rosterWorld
	batch memberBatch
}

// NewTeamsBatched returns the form oop-batched of teams.
func NewTeamsBatched(in *scenarios.Teams) scenarios.Form[scenarios.TeamsState] {
	return &batchedRosterWorld{rosterWorld: newRosterWorld(in)}
}

func (w *batchedRosterWorld) Tick() {
	w.changeTeams()
	w.seekers.Forget()
	w.batch.survey(&w.seekers, w.rosters[scenarios.TeamThreats], w.rosters[scenarios.TeamTargets])
	w.steer()
}

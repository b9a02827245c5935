package oop

// teams, on every core: each surveys one range of both rosters for its own copy of
// the seekers, and the copies are merged.
//
//	threats  [   core 0   |   core 1   ]
//	targets  [ core 0 | core 1 ]
//
// A tick fetches what oop-batched does, and the changes of team stay on one core. The
// hot loops are in teams_batched.go, and with vectors in teams_simd.go.

import (
	"example.com/dodbench/internal/pool"
	"example.com/dodbench/scenarios"
)

// membersPerWorker is the least work that repays handing it to another core.
const membersPerWorker = 1024

// A scout is what one core works with.
type scout struct {
	seekers scenarios.Seekers
	batch   memberBatch
	_       [128]byte // keeps it off its neighbor's cache lines
}

type batchSurvey func(b *memberBatch, seekers *scenarios.Seekers, threats, targets []rosterEntry)

type parallelRosterWorld struct {
	*rosterWorld
	survey  batchSurvey
	workers *pool.Pool
	scouts  []scout
	job     func(part int)
}

// NewTeamsParallel returns the form oop-par of teams. It has a Close method.
func NewTeamsParallel(in *scenarios.Teams) scenarios.Form[scenarios.TeamsState] {
	return newParallelRosterWorld(in, (*memberBatch).survey)
}

// NewTeamsParallelSIMD returns the form oop-simd-par of teams. It has a Close method.
func NewTeamsParallelSIMD(in *scenarios.Teams) scenarios.Form[scenarios.TeamsState] {
	return newParallelRosterWorld(in, (*memberBatch).surveyWithVectors)
}

func newParallelRosterWorld(in *scenarios.Teams, survey batchSurvey) *parallelRosterWorld {
	w := &parallelRosterWorld{rosterWorld: newRosterWorld(in), survey: survey, workers: pool.New(0)}
	members := len(w.rosters[scenarios.TeamThreats]) + len(w.rosters[scenarios.TeamTargets])
	w.scouts, w.job = make([]scout, w.workers.Parts(members, membersPerWorker)), w.surveyPart
	return w
}

func (w *parallelRosterWorld) Tick() {
	w.changeTeams()
	w.seekers.Forget()
	w.workers.Run(len(w.scouts), w.job)
	for part := range w.scouts {
		for i := range w.seekers {
			w.seekers[i].Merge(w.scouts[part].seekers[i].TeamSurvey)
		}
	}
	w.steer()
}

func (w *parallelRosterWorld) surveyPart(part int) {
	share := func(team scenarios.Team) []rosterEntry {
		lo, hi := pool.Span(len(w.rosters[team]), len(w.scouts), part)
		return w.rosters[team][lo:hi]
	}
	s := &w.scouts[part]
	s.seekers = w.seekers
	w.survey(&s.batch, &s.seekers, share(scenarios.TeamThreats), share(scenarios.TeamTargets))
}

func (w *parallelRosterWorld) Close() { w.workers.Close() }

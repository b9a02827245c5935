package dod

// teams, on every core: each reduces some of the rows, and their surveys are merged.
//
//	threats  [   core 0   |   core 1   ]
//	targets  [ core 0 | core 1 ]
//	             '- survey -'- merge
//
// A tick fetches what dod-simd does, and has its hot loops: see teams_simd.go.

import (
	"example.com/dodbench/internal/pool"
	"example.com/dodbench/scenarios"
)

// teamRowsPerWorker is the least work that repays handing it to another core.
const teamRowsPerWorker = 4096

// A partialSurvey is one core's results, padded off its neighbor's cache lines.
type partialSurvey struct {
	bySeeker [scenarios.SeekerCount]scenarios.TeamSurvey
	_        [128]byte
}

// parallelTeamWorld changes teams on one core and surveys on all of them.
type parallelTeamWorld struct {
	*teamWorld
	workers  *pool.Pool
	partials []partialSurvey
	job      func(part int)
}

// NewTeamsParallel returns the form dod-par of teams. It has a Close method.
func NewTeamsParallel(in *scenarios.Teams) scenarios.Form[scenarios.TeamsState] {
	w := &parallelTeamWorld{teamWorld: newTeamWorld(in), workers: pool.New(0)}
	rows := len(w.tables[scenarios.TeamThreats].ids) + len(w.tables[scenarios.TeamTargets].ids)
	w.partials = make([]partialSurvey, w.workers.Parts(rows, teamRowsPerWorker))
	w.job = w.surveyPart
	return w
}

func (w *parallelTeamWorld) Tick() {
	w.changeTeams()
	w.workers.Run(len(w.partials), w.job)
	w.seekers.Forget()
	for part := range w.partials {
		for i := range w.seekers {
			w.seekers[i].Merge(w.partials[part].bySeeker[i])
		}
	}
	w.steer()
}

func (w *parallelTeamWorld) surveyPart(part int) {
	threats := w.tables[scenarios.TeamThreats].span(len(w.partials), part)
	targets := w.tables[scenarios.TeamTargets].span(len(w.partials), part)
	for i := range w.seekers {
		w.partials[part].bySeeker[i] = surveyTeams(w.seekers[i].Pos, &threats, &targets)
	}
}

func (t *teamTable) span(parts, part int) teamTable {
	lo, hi := pool.Span(len(t.ids), parts, part)
	return teamTable{t.ids[lo:hi], t.x[lo:hi], t.y[lo:hi]}
}

func (w *parallelTeamWorld) Close() { w.workers.Close() }

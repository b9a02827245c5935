package dod

// states: a table per state. A sentry's state is the table that it is in.
//
//	idle     [body 28|id][body 28|id][body 28|id] ...    32 bytes a row
//	alerted  [body 28|id][body 28|id] ...
//	moves    [id|to][id|to] ...                          filled in the tick, committed after it
//	places   [row|state] ...                             by id; used only by cues and moves
//
// A tick fetches 32 bytes per sentry. Moves wait until every table is done, or a
// sentry could do the jobs of two states in one tick.

import "example.com/dodbench/scenarios"

type sentryRow struct {
	scenarios.SentryBody
	id uint32
}

type sentryMove struct {
	id uint32
	to scenarios.SentryState
}

// A sentryPlace is a row number above two bits for the state.
type sentryPlace uint32

func placeSentry(state scenarios.SentryState, row int) sentryPlace {
	return sentryPlace(row)<<2 | sentryPlace(state)
}

func (p sentryPlace) state() scenarios.SentryState { return scenarios.SentryState(p & 3) }
func (p sentryPlace) row() int                     { return int(p >> 2) }

type garrison struct {
	in     *scenarios.States
	tick   int
	tables [scenarios.SentryStates][]sentryRow
	places []sentryPlace
	moves  []sentryMove // a buffer with room for everyone
}

// NewStates returns the form dod of states.
func NewStates(in *scenarios.States) scenarios.Form[[]scenarios.Sentry] { return newGarrison(in) }

func newGarrison(in *scenarios.States) *garrison {
	g := &garrison{in: in, places: make([]sentryPlace, in.N), moves: make([]sentryMove, in.N)}
	for state := range g.tables {
		g.tables[state] = make([]sentryRow, 0, in.N)
	}
	// Moves shuffle the rows sooner or later, so they start that way.
	for _, id := range scenarios.Shuffled(in.Seed, in.N) {
		s := in.Sentry(int(id))
		g.places[id] = placeSentry(s.State, len(g.tables[s.State]))
		g.tables[s.State] = append(g.tables[s.State], sentryRow{s.SentryBody, id})
	}
	return g
}

func (g *garrison) Tick() {
	scene := g.perceive()
	n := restSentries(g.moves, g.tables[scenarios.SentryIdle])
	n += lookAround(g.moves[n:], g.tables[scenarios.SentryAlerted])
	n += chasePlayer(g.moves[n:], g.tables[scenarios.SentryChasing], scene.Player)
	n += fleePlayer(g.moves[n:], g.tables[scenarios.SentryFleeing], scene.Escape)
	g.commit(g.moves[:n])
}

// restSentries, like the three below, returns how many moves it wrote. An append
// might call the allocator, so the compiler would spill registers on every row.
func restSentries(moves []sentryMove, idle []sentryRow) (n int) {
	for i := range idle {
		s := &idle[i]
		if s.Rest(); s.Alarmed() {
			moves[n], n = sentryMove{s.id, scenarios.SentryAlerted}, n+1
		}
	}
	return n
}

func lookAround(moves []sentryMove, alerted []sentryRow) (n int) {
	for i := range alerted {
		s := &alerted[i]
		switch s.LookAround(); {
		case s.Sees() && s.Weak():
			moves[n], n = sentryMove{s.id, scenarios.SentryFleeing}, n+1
		case s.Sees():
			moves[n], n = sentryMove{s.id, scenarios.SentryChasing}, n+1
		case !s.Alarmed():
			moves[n], n = sentryMove{s.id, scenarios.SentryIdle}, n+1
		}
	}
	return n
}

func chasePlayer(moves []sentryMove, chasing []sentryRow, player scenarios.Vec3) (n int) {
	for i := range chasing {
		s := &chasing[i]
		switch s.Chase(player); {
		case s.Weak():
			moves[n], n = sentryMove{s.id, scenarios.SentryFleeing}, n+1
		case !s.Sees():
			moves[n], n = sentryMove{s.id, scenarios.SentryAlerted}, n+1
		}
	}
	return n
}

func fleePlayer(moves []sentryMove, fleeing []sentryRow, escape scenarios.Vec3) (n int) {
	for i := range fleeing {
		s := &fleeing[i]
		if s.Flee(escape); !s.Alarmed() {
			moves[n], n = sentryMove{s.id, scenarios.SentryIdle}, n+1
		}
	}
	return n
}

func (g *garrison) perceive() scenarios.SentryScene {
	places := g.places
	for _, cue := range g.in.Cues(g.tick) {
		at := places[cue.ID]
		g.tables[at.state()][at.row()].SentrySenses = cue.Senses
	}
	g.tick++
	return g.in.Scene(g.tick - 1)
}

// commit appends each mover to its new table, and fills its gap with a last row.
func (g *garrison) commit(moves []sentryMove) {
	places := g.places
	for _, m := range moves {
		at := places[m.id]
		from, to := &g.tables[at.state()], &g.tables[m.to]
		gap, last := &(*from)[at.row()], &(*from)[len(*from)-1]
		places[last.id] = at
		places[m.id] = placeSentry(m.to, len(*to))
		*to = append(*to, *gap)
		*gap = *last
		*from = (*from)[:len(*from)-1]
	}
}

func (g *garrison) Snapshot() []scenarios.Sentry {
	all := make([]scenarios.Sentry, len(g.places))
	for state, rows := range g.tables {
		for _, row := range rows {
			all[row.id] = scenarios.Sentry{SentryBody: row.SentryBody, ID: row.id, State: scenarios.SentryState(state)}
		}
	}
	return all
}

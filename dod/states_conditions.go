package dod

// states, by condition tables: the same tables, and the decisions are data.
//
//	facts  [0 0 1][1 1 0][0 0 1] ...    a byte per row: weak, sees, alarmed
//	rule   care 1 1 0, want 1 1 0       matches where facts&care == want
//
// A tick fetches 32 bytes per sentry, and 1 for each rule of its state. Nothing
// branches on a sentry: every row is written to a list of matches, and only a
// match advances its end.

import "example.com/dodbench/scenarios"

// sentryFacts has a bit for each predicate.
type sentryFacts uint8

const (
	isAlarmed sentryFacts = 1 << iota
	seesPlayer
	isWeak
)

// A sentryRule moves the sentries whose facts, of those it cares about, are as it wants.
type sentryRule struct {
	care, want sentryFacts
	to         scenarios.SentryState
}

// sentryRules is by state. No facts match two rules of one state.
var sentryRules = [scenarios.SentryStates][]sentryRule{
	scenarios.SentryIdle: {
		{isAlarmed, isAlarmed, scenarios.SentryAlerted},
	},
	scenarios.SentryAlerted: {
		{seesPlayer | isWeak, seesPlayer, scenarios.SentryChasing},
		{seesPlayer | isWeak, seesPlayer | isWeak, scenarios.SentryFleeing},
		{seesPlayer | isAlarmed, 0, scenarios.SentryIdle},
	},
	scenarios.SentryChasing: {
		{isWeak, isWeak, scenarios.SentryFleeing},
		{seesPlayer | isWeak, 0, scenarios.SentryAlerted},
	},
	scenarios.SentryFleeing: {
		{isAlarmed, 0, scenarios.SentryIdle},
	},
}

type ruledGarrison struct {
	*garrison
	facts   []sentryFacts
	matches []uint32
}

// NewStatesByConditions returns the form dod-conditions of states.
func NewStatesByConditions(in *scenarios.States) scenarios.Form[[]scenarios.Sentry] {
	return &ruledGarrison{newGarrison(in), make([]sentryFacts, in.N), make([]uint32, in.N)}
}

func (g *ruledGarrison) Tick() {
	scene := g.perceive()
	n := 0
	for state, rows := range &g.tables {
		facts := g.facts[:len(rows)]
		workAndObserve(scenarios.SentryState(state), rows, facts, scene)
		for _, rule := range sentryRules[state] {
			n += rule.apply(g.moves[n:], rows, facts, g.matches)
		}
	}
	g.commit(g.moves[:n])
}

// apply writes a move for each row that the rule matches, and returns how many.
// Inlined into Tick, its loop would run out of registers and count in memory.
//
//go:noinline
func (r sentryRule) apply(moves []sentryMove, rows []sentryRow, facts []sentryFacts, matches []uint32) (n int) {
	for row, f := range facts {
		matches[n] = uint32(row)
		n += int(factIf(f&r.care == r.want))
	}
	for i, row := range matches[:n] {
		moves[i] = sentryMove{rows[row].id, r.to}
	}
	return n
}

// workAndObserve does the job of one state's rows, and packs the facts that
// the state's rules ask about.
func workAndObserve(state scenarios.SentryState, rows []sentryRow, facts []sentryFacts, scene scenarios.SentryScene) {
	facts = facts[:len(rows)]
	switch state {
	case scenarios.SentryIdle:
		for i := range rows {
			s := &rows[i]
			s.Rest()
			facts[i] = factIf(s.Alarmed()) * isAlarmed
		}
	case scenarios.SentryAlerted:
		for i := range rows {
			s := &rows[i]
			s.LookAround()
			facts[i] = factIf(s.Alarmed())*isAlarmed | factIf(s.Sees())*seesPlayer | factIf(s.Weak())*isWeak
		}
	case scenarios.SentryChasing:
		for i := range rows {
			s := &rows[i]
			s.Chase(scene.Player)
			facts[i] = factIf(s.Sees())*seesPlayer | factIf(s.Weak())*isWeak
		}
	case scenarios.SentryFleeing:
		for i := range rows {
			s := &rows[i]
			s.Flee(scene.Escape)
			facts[i] = factIf(s.Alarmed()) * isAlarmed
		}
	}
}

// factIf returns 1 or 0. The compiler turns this exact pattern into a flag
// instruction, not a branch.
func factIf(holds bool) sentryFacts {
	if holds {
		return 1
	}
	return 0
}

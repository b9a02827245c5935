package aos

// states: values in one slice, each with an enum that a switch looks at.
//
//	[body 28|id|idle][body 28|id|chasing][body 28|id|alerted] ...    36 bytes each
//
// A tick fetches 36 bytes per sentry. A transition is a store.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

type garrison struct {
	in       *scenarios.States
	tick     int
	sentries []scenarios.Sentry // by id
}

// NewStates returns the form aos of states.
func NewStates(in *scenarios.States) scenarios.Form[[]scenarios.Sentry] {
	g := &garrison{in: in, sentries: make([]scenarios.Sentry, in.N)}
	for id := range g.sentries {
		g.sentries[id] = in.Sentry(id)
	}
	return g
}

func (g *garrison) Tick() {
	sentries := g.sentries
	for _, cue := range g.in.Cues(g.tick) {
		sentries[cue.ID].SentrySenses = cue.Senses
	}
	updateSentries(sentries, g.in.Scene(g.tick))
	g.tick++
}

func updateSentries(sentries []scenarios.Sentry, scene scenarios.SentryScene) {
	for i := range sentries {
		switch s := &sentries[i]; s.State {
		case scenarios.SentryIdle:
			if s.Rest(); s.Alarmed() {
				s.State = scenarios.SentryAlerted
			}
		case scenarios.SentryAlerted:
			switch s.LookAround(); {
			case s.Sees() && s.Weak():
				s.State = scenarios.SentryFleeing
			case s.Sees():
				s.State = scenarios.SentryChasing
			case !s.Alarmed():
				s.State = scenarios.SentryIdle
			}
		case scenarios.SentryChasing:
			switch s.Chase(scene.Player); {
			case s.Weak():
				s.State = scenarios.SentryFleeing
			case !s.Sees():
				s.State = scenarios.SentryAlerted
			}
		default:
			if s.Flee(scene.Escape); !s.Alarmed() {
				s.State = scenarios.SentryIdle
			}
		}
	}
}

func (g *garrison) Snapshot() []scenarios.Sentry { return slices.Clone(g.sentries) }

package soa

// states: a slice per field, and a switch on the column of states.
//
//	state  [idle][chasing][alerted][idle] ...
//	alarm  [ 4 ][ 4 ][ 4 ][ 4 ] ...            and range, hp, x, y, z, gaze, rested
//
// A tick uses 12 to 20 bytes per sentry. It fetches 32, because the states are
// mixed and so nearly every line of every column has a sentry that needs it.

import "example.com/dodbench/scenarios"

type garrison struct {
	in           *scenarios.States
	tick         int
	state        []scenarios.SentryState // by id
	alarm        []int32
	distance, hp []uint16
	pos          [3][]float32
	gaze, rested []uint32
}

// NewStates returns the form soa of states.
func NewStates(in *scenarios.States) scenarios.Form[[]scenarios.Sentry] { return newGarrison(in) }

func newGarrison(in *scenarios.States) *garrison {
	n := in.N
	g := &garrison{
		in: in, pos: [3][]float32(staggeredColumns(3, n)),
		state: sentryColumn[uint32](n, 1), alarm: sentryColumn[int32](n, 2), gaze: sentryColumn[uint32](n, 3),
		rested: sentryColumn[uint32](n, 4), distance: make([]uint16, n), hp: make([]uint16, n),
	}
	for id := range n {
		s := in.Sentry(id)
		g.state[id], g.alarm[id], g.distance[id], g.hp[id] = s.State, s.Alarm, s.Range, s.HP
		g.pos[0][id], g.pos[1][id], g.pos[2][id], g.gaze[id], g.rested[id] = s.Pos.X, s.Pos.Y, s.Pos.Z, s.Gaze, s.Rested
	}
	return g
}

// sentryColumn starts the kth column of integers in a cache set of its own, as
// staggeredColumns does for floats.
func sentryColumn[T int32 | uint32](n, k int) []T {
	skip := k * 13 * 64 / 4
	return make([]T, skip+n)[skip:]
}

func (g *garrison) Tick() {
	scene := g.perceive()
	state := g.state
	n := len(state)
	alarm, distance, hp, gaze, rested := g.alarm[:n], g.distance[:n], g.hp[:n], g.gaze[:n], g.rested[:n]
	x, y, z := g.pos[0][:n], g.pos[1][:n], g.pos[2][:n]
	for i, s := range state {
		switch s {
		case scenarios.SentryIdle:
			if rested[i]++; alarm[i] > 0 {
				state[i] = scenarios.SentryAlerted
			}
		case scenarios.SentryAlerted:
			gaze[i] += scenarios.SentryGlance
			switch alarm[i]--; {
			case distance[i] < scenarios.SentrySight && hp[i] < scenarios.SentryWeakHP:
				state[i] = scenarios.SentryFleeing
			case distance[i] < scenarios.SentrySight:
				state[i] = scenarios.SentryChasing
			case alarm[i] <= 0:
				state[i] = scenarios.SentryIdle
			}
		case scenarios.SentryChasing:
			x[i] += float32((scene.Player.X - x[i]) * scenarios.SentryChase)
			y[i] += float32((scene.Player.Y - y[i]) * scenarios.SentryChase)
			z[i] += float32((scene.Player.Z - z[i]) * scenarios.SentryChase)
			if hp[i] < scenarios.SentryWeakHP {
				state[i] = scenarios.SentryFleeing
			} else if distance[i] >= scenarios.SentrySight {
				state[i] = scenarios.SentryAlerted
			}
		default:
			x[i], y[i], z[i] = x[i]+scene.Escape.X, y[i]+scene.Escape.Y, z[i]+scene.Escape.Z
			if alarm[i]--; alarm[i] <= 0 {
				state[i] = scenarios.SentryIdle
			}
		}
	}
}

func (g *garrison) perceive() scenarios.SentryScene {
	g.deliver(g.in.Cues(g.tick))
	g.tick++
	return g.in.Scene(g.tick - 1)
}

func (g *garrison) deliver(cues []scenarios.SentryCue) {
	alarm := g.alarm
	distance, hp := g.distance[:len(alarm)], g.hp[:len(alarm)]
	for _, cue := range cues {
		alarm[cue.ID], distance[cue.ID], hp[cue.ID] = cue.Senses.Alarm, cue.Senses.Range, cue.Senses.HP
	}
}

func (g *garrison) Snapshot() []scenarios.Sentry {
	all := make([]scenarios.Sentry, len(g.state))
	for id := range all {
		s := &all[id]
		s.ID, s.State, s.Gaze, s.Rested = uint32(id), g.state[id], g.gaze[id], g.rested[id]
		s.Alarm, s.Range, s.HP = g.alarm[id], g.distance[id], g.hp[id]
		s.Pos = scenarios.Vec3{X: g.pos[0][id], Y: g.pos[1][id], Z: g.pos[2][id]}
	}
	return all
}

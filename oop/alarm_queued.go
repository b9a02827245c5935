package oop

// alarm, queued: the alarm puts the objects on a to-do list, and each tick calls
// its share from the front. They have no use for their countdown.
//
//	calls  [type|ptr|due][type|ptr|due] ...     24 bytes each, in order of due
//	             |  done       ^ next
//	heap   [hot 20|cold 44] ...                 touched only when a call is due
//
// A lookout with nothing to do costs nothing. One that is due uses 24 + 16 bytes.

import "example.com/dodbench/scenarios"

func (s *lookout) answer(in *scenarios.Alarm, tick int) { s.Cover = in.ChooseCover(tick, s.Pos) }

type coverCall struct {
	lookout alarmed
	due     uint32 // the tick of the alarm in which to make it, from 1
}

type queuedOutpost struct {
	*outpost
	calls []coverCall
	next  int
}

// NewAlarmQueued returns the form oop-queued of alarm.
func NewAlarmQueued(in *scenarios.Alarm) scenarios.Form[[]scenarios.Lookout] {
	return &queuedOutpost{outpost: newOutpost(in, Fresh), calls: make([]coverCall, 0, in.N)}
}

func (g *queuedOutpost) Tick() {
	now := uint32(g.tick%scenarios.AlarmTicks) + 1
	if now == 1 {
		g.calls, g.next = g.calls[:len(g.lookouts)], 0
		for id, s := range g.lookouts {
			g.calls[id] = coverCall{s, g.in.Turn(id)}
		}
	}
	for ; g.next < len(g.calls) && g.calls[g.next].due == now; g.next++ {
		g.calls[g.next].lookout.answer(g.in, g.tick)
	}
	g.tick++
}

func (g *queuedOutpost) Snapshot() []scenarios.Lookout {
	all := g.outpost.Snapshot()
	for _, call := range g.calls[g.next:] {
		all[call.lookout.state().ID].Wait = call.due - uint32(g.tick%scenarios.AlarmTicks)
	}
	return all
}

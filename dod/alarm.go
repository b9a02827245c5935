package dod

// alarm: the alarm writes a to-do table, and each tick takes its share from the
// front. The records have no use for their countdown.
//
//	tasks     [id due][id due][id due] ...    8 bytes a row, in order of due
//	           done    ^ next
//	lookouts  [hot 20|cold 44] ...            touched only when a row is due
//
// A lookout with nothing to do costs nothing. One that is due uses 8 + 16 bytes.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

type coverTask struct {
	id  uint32
	due uint32 // the tick of the alarm in which to do it, from 1
}

type outpost struct {
	in       *scenarios.Alarm
	tick     int
	tasks    []coverTask
	next     int
	lookouts []scenarios.Lookout // by id
}

// NewAlarm returns the form dod of alarm.
func NewAlarm(in *scenarios.Alarm) scenarios.Form[[]scenarios.Lookout] {
	g := &outpost{in: in, tasks: make([]coverTask, 0, in.N), lookouts: make([]scenarios.Lookout, in.N)}
	for id := range g.lookouts {
		g.lookouts[id] = in.Lookout(id)
	}
	return g
}

func (g *outpost) Tick() {
	now := uint32(g.tick%scenarios.AlarmTicks) + 1
	if now == 1 {
		g.tasks, g.next = g.tasks[:len(g.lookouts)], 0
		for id := range g.tasks {
			g.tasks[id] = coverTask{uint32(id), g.in.Turn(id)}
		}
	}
	for ; g.next < len(g.tasks) && g.tasks[g.next].due == now; g.next++ {
		s := &g.lookouts[g.tasks[g.next].id]
		s.Cover = g.in.ChooseCover(g.tick, s.Pos)
	}
	g.tick++
}

func (g *outpost) Snapshot() []scenarios.Lookout {
	all := slices.Clone(g.lookouts)
	for _, task := range g.tasks[g.next:] {
		all[task.id].Wait = task.due - uint32(g.tick%scenarios.AlarmTicks)
	}
	return all
}

package oop

// alarm: every lookout hears the alarm, and then counts down to its turn.
//
//	list  [type|ptr][type|ptr][type|ptr] ...     16 bytes each
//	            |         |         |
//	heap  [hot 20|cold 44] [hot 20|cold 44] ...  64 bytes each
//
// For a lookout with nothing to do a tick uses 16 + 4 bytes, and fetches 16 + 64.

import "example.com/dodbench/scenarios"

// An alarmed is anything that answers an alarm.
type alarmed interface {
	hear(in *scenarios.Alarm)
	update(in *scenarios.Alarm, tick int)
	answer(in *scenarios.Alarm, tick int) // see alarm_queued.go
	state() scenarios.Lookout
}

type lookout struct{ scenarios.Lookout }

func (s *lookout) hear(in *scenarios.Alarm) { s.Wait = in.Turn(int(s.ID)) }

func (s *lookout) update(in *scenarios.Alarm, tick int) {
	if s.Wait == 0 {
		return
	}
	if s.Wait--; s.Wait == 0 {
		s.Cover = in.ChooseCover(tick, s.Pos)
	}
}

func (s *lookout) state() scenarios.Lookout { return s.Lookout }

type outpost struct {
	in       *scenarios.Alarm
	tick     int
	lookouts []alarmed // by id
}

// NewAlarm returns the forms oop and oop-aged of alarm.
func NewAlarm(in *scenarios.Alarm, heap Heap) scenarios.Form[[]scenarios.Lookout] {
	return newOutpost(in, heap)
}

func newOutpost(in *scenarios.Alarm, heap Heap) *outpost {
	g := &outpost{in: in, lookouts: make([]alarmed, in.N)}
	for _, id := range heap.birthOrder(in.Seed, in.N) {
		g.lookouts[id] = &lookout{in.Lookout(int(id))}
	}
	return g
}

func (g *outpost) Tick() {
	in, tick := g.in, g.tick
	if tick%scenarios.AlarmTicks == 0 {
		for _, s := range g.lookouts {
			s.hear(in)
		}
	}
	for _, s := range g.lookouts {
		s.update(in, tick)
	}
	g.tick++
}

func (g *outpost) Snapshot() []scenarios.Lookout {
	all := make([]scenarios.Lookout, len(g.lookouts))
	for id, s := range g.lookouts {
		all[id] = s.state()
	}
	return all
}

package soa

// errands: no list is kept. Every tick scans a column of the ticks when jobs are due.
//
//	due       [4][4][4][4] ...
//	cost      [4][4][4][4] ...              read only for an open job
//	journeys  [journey 56][journey 56] ...  touched only for a job that is done
//
// For a courier with nothing to do a tick uses and fetches 4 bytes.

import (
	"example.com/dodbench/internal/forms/agenda"
	"example.com/dodbench/scenarios"
)

type depot struct {
	in        *scenarios.Errands
	now       uint32
	due, cost []uint32 // by id, like the journeys
	journeys  []scenarios.Journey
	open      []agenda.Job
}

// NewErrands returns the form soa of errands.
func NewErrands(in *scenarios.Errands) scenarios.Form[[]scenarios.Courier] {
	d := &depot{
		in: in, due: make([]uint32, in.N), cost: make([]uint32, in.N),
		journeys: make([]scenarios.Journey, in.N), open: make([]agenda.Job, in.N),
	}
	for id := range in.N {
		c := in.Courier(id)
		d.due[id], d.cost[id], d.journeys[id] = c.Due, c.Cost, c.Journey
	}
	return d
}

func (d *depot) Tick() {
	in, now := d.in, d.now
	for _, id := range in.Detours(now) {
		d.due[id] = d.job(id).Detoured(now).Due
	}
	horizon := now + in.Ahead
	for _, job := range agenda.Shortlist(d.poll(horizon), now, horizon, in.Budget) {
		next := in.Plan(job.Errand, &d.journeys[job.ID], now)
		d.due[job.ID], d.cost[job.ID] = next.Due, next.Cost
	}
	d.now++
}

// poll writes down every id, and keeps it by counting it. That needs no branch.
func (d *depot) poll(horizon uint32) []agenda.Job {
	open, count := d.open, 0
	for id, due := range d.due {
		open[count].ID = uint32(id)
		if scenarios.NoLater(due, horizon) {
			count++
		}
	}
	open = open[:count]
	for i := range open {
		open[i].Errand = d.job(open[i].ID)
	}
	return open
}

func (d *depot) job(id uint32) scenarios.Errand {
	return scenarios.Errand{Due: d.due[id], Cost: d.cost[id]}
}

func (d *depot) Snapshot() []scenarios.Courier {
	all := make([]scenarios.Courier, len(d.journeys))
	for id, journey := range d.journeys {
		all[id] = scenarios.Courier{Errand: d.job(uint32(id)), Journey: journey}
	}
	return all
}

package oop

// errands: no list is kept. Every tick asks every courier what it needs, and when.
//
//	list  [type|ptr][type|ptr][type|ptr] ...         16 bytes each
//	            |         |         |
//	heap  [job 8|journey 56] [job 8|journey 56] ...  64 bytes each
//
// For a courier with nothing to do a tick uses 16 + 8 bytes, and fetches 16 + 64.

import (
	"example.com/dodbench/internal/forms/agenda"
	"example.com/dodbench/scenarios"
)

// A planner is anything that has a job for the scheduler.
type planner interface {
	job() scenarios.Errand
	// detour and plan return when the job is due afterward.
	detour(now uint32) uint32
	plan(in *scenarios.Errands, now uint32) uint32
	state() scenarios.Courier
}

type courier struct{ scenarios.Courier }

func (c *courier) job() scenarios.Errand { return c.Errand }

func (c *courier) detour(now uint32) uint32 {
	c.Errand = c.Detoured(now)
	return c.Due
}

func (c *courier) plan(in *scenarios.Errands, now uint32) uint32 {
	c.Errand = in.Plan(c.Errand, &c.Journey, now)
	return c.Due
}

func (c *courier) state() scenarios.Courier { return c.Courier }

// A depot is what the three object-oriented forms have in common.
type depot struct {
	in       *scenarios.Errands
	now      uint32
	couriers []planner // by id
}

func newDepot(in *scenarios.Errands) depot {
	d := depot{in: in, couriers: make([]planner, in.N)}
	for id := range d.couriers {
		d.couriers[id] = &courier{in.Courier(id)}
	}
	return d
}

func (d *depot) Snapshot() []scenarios.Courier {
	all := make([]scenarios.Courier, len(d.couriers))
	for id, c := range d.couriers {
		all[id] = c.state()
	}
	return all
}

type pollingDepot struct {
	depot
	open []agenda.Job
}

// NewErrands returns the form oop of errands.
func NewErrands(in *scenarios.Errands) scenarios.Form[[]scenarios.Courier] {
	return &pollingDepot{newDepot(in), make([]agenda.Job, in.N)}
}

func (d *pollingDepot) Tick() {
	in, now := d.in, d.now
	for _, id := range in.Detours(now) {
		d.couriers[id].detour(now)
	}
	horizon := now + in.Ahead
	for _, job := range agenda.Shortlist(d.poll(horizon), now, horizon, in.Budget) {
		d.couriers[job.ID].plan(in, now)
	}
	d.now++
}

// poll writes down every job, and keeps it by counting it. That needs no branch.
func (d *pollingDepot) poll(horizon uint32) []agenda.Job {
	open, count := d.open, 0
	for id, c := range d.couriers {
		job := c.job()
		open[count] = agenda.Job{ID: uint32(id), Errand: job}
		if scenarios.NoLater(job.Due, horizon) {
			count++
		}
	}
	return open[:count]
}

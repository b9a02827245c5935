package aos

// errands: no list is kept. Every tick looks at the job in every record.
//
//	[job 8|journey 56][job 8|journey 56][job 8|journey 56] ...
//
// For a courier with nothing to do a tick uses 8 bytes, and fetches 64.

import (
	"slices"

	"example.com/dodbench/internal/forms/agenda"
	"example.com/dodbench/scenarios"
)

type depot struct {
	in       *scenarios.Errands
	now      uint32
	couriers []scenarios.Courier // by id
	open     []agenda.Job
}

// NewErrands returns the form aos of errands.
func NewErrands(in *scenarios.Errands) scenarios.Form[[]scenarios.Courier] {
	d := &depot{in: in, couriers: make([]scenarios.Courier, in.N), open: make([]agenda.Job, in.N)}
	for id := range d.couriers {
		d.couriers[id] = in.Courier(id)
	}
	return d
}

func (d *depot) Tick() {
	in, now := d.in, d.now
	for _, id := range in.Detours(now) {
		c := &d.couriers[id]
		c.Errand = c.Detoured(now)
	}
	horizon := now + in.Ahead
	for _, job := range agenda.Shortlist(d.poll(horizon), now, horizon, in.Budget) {
		c := &d.couriers[job.ID]
		c.Errand = in.Plan(job.Errand, &c.Journey, now)
	}
	d.now++
}

// poll writes down every job, and keeps it by counting it. That needs no branch.
func (d *depot) poll(horizon uint32) []agenda.Job {
	couriers, open, count := d.couriers, d.open, 0
	for id := range couriers {
		job := couriers[id].Errand
		open[count] = agenda.Job{ID: uint32(id), Errand: job}
		if scenarios.NoLater(job.Due, horizon) {
			count++
		}
	}
	return open[:count]
}

func (d *depot) Snapshot() []scenarios.Courier { return slices.Clone(d.couriers) }

package dod

// errands: a to-do list that is kept in order of urgency. A job that is done enters the
// next one, and a tick reads from the front until its budget is spent.
//
//	tick 70   [0010 0000 0100 ...]       a bit for each courier, in agenda.Calendar
//	tick 71   [0000 1000 0001 ...]
//	couriers  [job 8|journey 56] ...     by id; touched only for a job
//
// A courier with nothing to do costs a bit on each page that is read. A job fetches 64 bytes.

import (
	"slices"

	"example.com/dodbench/internal/forms/agenda"
	"example.com/dodbench/scenarios"
)

type depot struct {
	in       *scenarios.Errands
	now      uint32
	couriers []scenarios.Courier // by id
	jobs     *agenda.Calendar
}

// NewErrands returns the form dod of errands.
func NewErrands(in *scenarios.Errands) scenarios.Form[[]scenarios.Courier] {
	d := &depot{in: in, couriers: make([]scenarios.Courier, in.N), jobs: agenda.NewCalendar(in.N)}
	for id := range d.couriers {
		d.couriers[id] = in.Courier(id)
		d.jobs.Add(uint32(id), d.couriers[id].Due)
	}
	return d
}

func (d *depot) Tick() {
	in, now := d.in, d.now
	for _, id := range in.Detours(now) {
		c := &d.couriers[id]
		job := c.Errand
		c.Errand = job.Detoured(now)
		d.jobs.Move(id, job.Due, c.Due)
	}
	budget := in.Budget
	for id := range d.jobs.Open(now, now+in.Ahead) {
		c := &d.couriers[id]
		job := c.Errand
		if job.Cost > budget {
			break
		}
		budget -= job.Cost
		c.Errand = in.Plan(job, &c.Journey, now)
		d.jobs.Move(id, job.Due, c.Due)
	}
	d.now++
}

func (d *depot) Snapshot() []scenarios.Courier { return slices.Clone(d.couriers) }

package oop

// errands, with a calendar: the objects of errands.go, and the to-do list of the form dod.
//
//	tick 70  [0010 0000 0100 ...]      a bit for each courier
//	tick 71  [0000 1000 0001 ...]
//	list     [type|ptr][type|ptr] ...  by id; touched only for a job
//
// A courier with nothing to do costs a bit on each page that is read. A job fetches
// 16 + 64 bytes.

import (
	"example.com/dodbench/internal/forms/agenda"
	"example.com/dodbench/scenarios"
)

type calendarDepot struct {
	depot
	jobs *agenda.Calendar
}

// NewErrandsOnCalendar returns the form oop-calendar of errands.
func NewErrandsOnCalendar(in *scenarios.Errands) scenarios.Form[[]scenarios.Courier] {
	d := &calendarDepot{newDepot(in), agenda.NewCalendar(in.N)}
	for id, c := range d.couriers {
		d.jobs.Add(uint32(id), c.job().Due)
	}
	return d
}

func (d *calendarDepot) Tick() {
	in, now := d.in, d.now
	for _, id := range in.Detours(now) {
		c := d.couriers[id]
		due := c.job().Due
		d.jobs.Move(id, due, c.detour(now))
	}
	budget := in.Budget
	for id := range d.jobs.Open(now, now+in.Ahead) {
		c := d.couriers[id]
		job := c.job()
		if job.Cost > budget {
			break
		}
		budget -= job.Cost
		d.jobs.Move(id, job.Due, c.plan(in, now))
	}
	d.now++
}

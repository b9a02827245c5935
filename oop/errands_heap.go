package oop

// errands, with a priority queue: the objects of errands.go, and a binary heap of their jobs.
//
//	heap     [due|id][due|id][due|id] ...    8 bytes each, the most urgent first
//	list     [type|ptr][type|ptr] ...        by id; touched only for a job
//
// A courier with nothing to do costs nothing. A job costs a walk from the top of the
// heap to its bottom, in agenda.Heap.

import (
	"example.com/dodbench/internal/forms/agenda"
	"example.com/dodbench/scenarios"
)

type heapDepot struct {
	depot
	jobs agenda.Heap
}

// NewErrandsOnHeap returns the form oop-heap of errands.
func NewErrandsOnHeap(in *scenarios.Errands) scenarios.Form[[]scenarios.Courier] {
	d := &heapDepot{newDepot(in), agenda.NewHeap(in.N)}
	for id, c := range d.couriers {
		d.jobs.Add(uint32(id), c.job().Due)
	}
	return d
}

func (d *heapDepot) Tick() {
	in, now := d.in, d.now
	for _, id := range in.Detours(now) {
		d.jobs.Hasten(id, d.couriers[id].detour(now))
	}
	for budget := in.Budget; ; {
		id, due, ok := d.jobs.First()
		if !ok || !scenarios.NoLater(due, now+in.Ahead) {
			break
		}
		c := d.couriers[id]
		cost := c.job().Cost
		if cost > budget {
			break
		}
		budget -= cost
		d.jobs.PostponeFirst(c.plan(in, now))
	}
	d.now++
}

package oop

// rockets, on every core: each takes one range of the list.
//
//	list  [   core 0   |   core 1   ]
//	heap  [   core 0   |   core 1   ]    while the heap is fresh
//
// A tick fetches what oop does. The relaunches stay on one core.

import (
	"example.com/dodbench/internal/pool"
	"example.com/dodbench/scenarios"
)

// rocketsPerWorker is the least work that repays handing it to another core.
const rocketsPerWorker = 1024

type parallelFleet struct {
	*fleet
	workers *pool.Pool
	parts   int
	job     func(part int)
}

// NewRocketsParallel returns the form oop-par of rockets. It has a Close method.
func NewRocketsParallel(in *scenarios.Rockets) scenarios.Fleet {
	f := &parallelFleet{fleet: newFleet(in, Fresh), workers: pool.New(0)}
	f.parts, f.job = f.workers.Parts(in.N, rocketsPerWorker), f.updatePart
	return f
}

func (f *parallelFleet) Tick() {
	f.in.Relaunch(f.fleet, f.tick)
	f.tick++
	f.workers.Run(f.parts, f.job)
}

func (f *parallelFleet) updatePart(part int) {
	lo, hi := pool.Span(len(f.flyers), f.parts, part)
	for _, flyer := range f.flyers[lo:hi] {
		flyer.update()
	}
}

func (f *parallelFleet) Close() { f.workers.Close() }

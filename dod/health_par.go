package dod

// health, on every core: each has one range of the ids, and three tables of its own.
//
//	places  [           core 0           |           core 1           ]
//	tables  [waiting] [healing] [dead]    [waiting] [healing] [dead]
//
// A tick fetches what dod does. Each core picks its own creatures' hits out of them
// all, so the cores share nothing. The hot loops are in recoverAll in health.go.

import (
	"example.com/dodbench/internal/pool"
	"example.com/dodbench/scenarios"
)

// vitalsPerWorker is the least number of the hurt and the dead that repays another core.
const vitalsPerWorker = 2048

// A ward is one core's creatures, with ids lo to hi-1.
type ward struct {
	population
	lo, hi int
	_      [128]byte // keeps two cores' tables' lengths off one cache line
}

type parallelPopulation struct {
	in      *scenarios.Health
	tick    int
	wards   []ward
	workers *pool.Pool
	job     func(part int)
}

// NewHealthParallel returns the form dod-par of health. It has a Close method.
func NewHealthParallel(in *scenarios.Health) scenarios.Form[[]scenarios.Creature] {
	p := &parallelPopulation{in: in, workers: pool.New(0)}
	p.wards, p.job = make([]ward, p.workers.Parts(in.Unwell, vitalsPerWorker)), p.updatePart
	places, details := make([]vitalsPlace, in.N), make([]scenarios.CreatureDetails, in.N)
	for part := range p.wards {
		lo, hi := pool.Span(in.N, len(p.wards), part)
		p.wards[part] = ward{population: *newPopulation(in, places, details, lo, hi), lo: lo, hi: hi}
	}
	return p
}

func (p *parallelPopulation) Tick() {
	p.workers.Run(len(p.wards), p.job)
	p.tick++
}

func (p *parallelPopulation) updatePart(part int) {
	w := &p.wards[part]
	for _, hit := range p.in.Hits(p.tick) {
		if id := int(hit.ID); w.lo <= id && id < w.hi {
			w.takeHit(hit)
		}
	}
	w.recoverAll()
}

func (p *parallelPopulation) Close() { p.workers.Close() }

func (p *parallelPopulation) Snapshot() []scenarios.Creature {
	all := healthyCreatures(p.wards[0].details)
	for part := range p.wards {
		p.wards[part].saveVitals(all)
	}
	return all
}

package aos

// health, split: the vitals lie apart from the rest.
//
//	vitals   [12][12][12][12][12] ...
//	details  [cold 52][cold 52] ...
//
// For a healthy creature a tick uses 1 byte, and fetches 12.
// The loop's body is recoverVitals in health.go.

import "example.com/dodbench/scenarios"

type splitPopulation struct {
	in      *scenarios.Health
	tick    int
	vitals  []scenarios.Vitals // by id
	details []scenarios.CreatureDetails
}

// NewHealthSplit returns the form aos-split of health.
func NewHealthSplit(in *scenarios.Health) scenarios.Form[[]scenarios.Creature] {
	p := &splitPopulation{in: in, vitals: make([]scenarios.Vitals, in.N), details: make([]scenarios.CreatureDetails, in.N)}
	for id := range in.N {
		c := in.Creature(id)
		p.vitals[id], p.details[id] = c.Vitals, c.CreatureDetails
	}
	return p
}

func (p *splitPopulation) Tick() {
	vitals := p.vitals
	for _, hit := range p.in.Hits(p.tick) {
		takeHit(&vitals[hit.ID], hit.Damage)
	}
	p.tick++
	for i := range vitals {
		recoverVitals(&vitals[i])
	}
}

func (p *splitPopulation) Snapshot() []scenarios.Creature {
	all := make([]scenarios.Creature, len(p.vitals))
	for id := range all {
		all[id] = scenarios.Creature{Vitals: p.vitals[id], CreatureDetails: p.details[id]}
	}
	return all
}

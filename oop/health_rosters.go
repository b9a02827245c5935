package oop

// health, with a roster: the objects keep their flag, and those that are hurt or
// dead are also on a list. Only they are asked to update.
//
//	roster  [type|ptr][type|ptr] ...                   16 bytes each, in order of their first hit
//	              |         |
//	heap    [vitals 12|cold 52] ... [vitals 12|cold 52]    64 bytes each, in no order
//
// A tick fetches 16 + 64 bytes per creature that is hurt or dead, and none for the rest.

import "example.com/dodbench/scenarios"

func (c *creature) healthy() bool { return c.Condition == scenarios.Healthy }

// recuperate is update for one on the roster. It reports whether it stays there.
func (c *creature) recuperate() (unwell bool) {
	c.update()
	return !c.healthy()
}

// A sickRoster lists those of some creatures that are not healthy.
type sickRoster []mortal

func newSickRoster(of []mortal) sickRoster {
	roster := make(sickRoster, 0, len(of))
	for _, m := range of {
		if !m.healthy() {
			roster = append(roster, m)
		}
	}
	return roster
}

func (r *sickRoster) hit(m mortal, damage float32) {
	if m.healthy() {
		*r = append(*r, m)
	}
	m.takeHit(damage)
}

// update keeps the order, so that neighbors are as far into their recovery and the
// branches of their updates go the same way.
func (r *sickRoster) update() {
	roster, kept := *r, 0
	for _, m := range roster {
		if m.recuperate() {
			roster[kept] = m
			kept++
		}
	}
	*r = roster[:kept]
}

type rosterPopulation struct {
	*population
	roster sickRoster
}

// NewHealthRosters returns the form oop-rosters of health.
func NewHealthRosters(in *scenarios.Health) scenarios.Form[[]scenarios.Creature] {
	p := newPopulation(in, Fresh)
	return &rosterPopulation{p, newSickRoster(p.mortals)}
}

func (p *rosterPopulation) Tick() {
	for _, hit := range p.in.Hits(p.tick) {
		p.roster.hit(p.mortals[hit.ID], hit.Damage)
	}
	p.tick++
	p.roster.update()
}

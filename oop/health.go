package oop

// health: every creature is asked to update, and looks at its own flag.
//
//	list  [type|ptr][type|ptr][type|ptr] ...       16 bytes each
//	            |         |         |
//	heap  [vitals 12|cold 52] [vitals 12|cold 52]  64 bytes each
//
// For a healthy creature a tick uses 16 + 1 bytes, and fetches 16 + 64.

import "example.com/dodbench/scenarios"

// A mortal is anything that can be hurt.
type mortal interface {
	takeHit(damage float32)
	update()
	healthy() bool // see health_rosters.go
	recuperate() (unwell bool)
	state() scenarios.Creature
}

type creature struct{ scenarios.Creature }

func (c *creature) takeHit(damage float32) {
	switch {
	case c.Condition == scenarios.Dead:
	case c.HP > damage:
		c.HP, c.Wait, c.Condition = c.HP-damage, scenarios.RegenDelay, scenarios.Hurt
	default:
		c.HP, c.Wait, c.Condition = 0, scenarios.RespawnDelay, scenarios.Dead
	}
}

func (c *creature) update() {
	switch {
	case c.Condition == scenarios.Healthy:
	case c.Wait > 0:
		c.Wait--
	case c.Condition == scenarios.Hurt && c.HP+scenarios.Regen < scenarios.MaxHP:
		c.HP += scenarios.Regen
	default:
		c.HP, c.Condition = scenarios.MaxHP, scenarios.Healthy
	}
}

func (c *creature) state() scenarios.Creature { return c.Creature }

type population struct {
	in      *scenarios.Health
	tick    int
	mortals []mortal // by id
}

// NewHealth returns the forms oop and oop-aged of health.
func NewHealth(in *scenarios.Health, heap Heap) scenarios.Form[[]scenarios.Creature] {
	return newPopulation(in, heap)
}

func newPopulation(in *scenarios.Health, heap Heap) *population {
	p := &population{in: in, mortals: make([]mortal, in.N)}
	for _, id := range heap.birthOrder(in.Seed, in.N) {
		p.mortals[id] = &creature{in.Creature(int(id))}
	}
	return p
}

func (p *population) Tick() {
	for _, hit := range p.in.Hits(p.tick) {
		p.mortals[hit.ID].takeHit(hit.Damage)
	}
	p.tick++
	for _, m := range p.mortals {
		m.update()
	}
}

func (p *population) Snapshot() []scenarios.Creature {
	all := make([]scenarios.Creature, len(p.mortals))
	for id, m := range p.mortals {
		all[id] = m.state()
	}
	return all
}

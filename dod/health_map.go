package dod

// health, with maps: the tables are keyed by id, and so need no index. One map
// holds all the hurt, because moving a row between maps costs more than a branch.
//
//	hurt  {id: [hp wait], ...}    groups of 8 slots, partly empty, in hash order
//	dead  {id: wait, ...}
//
// A tick uses 12 bytes per hurt creature and 8 per dead one, and fetches the empty
// slots between them too. It is the shortest way to write existence-based code in
// Go, and the one to be wary of: every id is hashed again to store its row.

import "example.com/dodbench/scenarios"

type wound struct {
	hp   float32
	wait int32
}

type mapPopulation struct {
	in      *scenarios.Health
	tick    int
	hurt    map[uint32]wound
	dead    map[uint32]int32
	details []scenarios.CreatureDetails
}

// NewHealthMap returns the form dod-map of health.
func NewHealthMap(in *scenarios.Health) scenarios.Form[[]scenarios.Creature] {
	// The maps are not sized for n: iterating costs by capacity, not by length.
	p := &mapPopulation{
		in: in, hurt: map[uint32]wound{}, dead: map[uint32]int32{},
		details: make([]scenarios.CreatureDetails, in.N),
	}
	for id := range in.N {
		c := in.Creature(id)
		p.details[id] = c.CreatureDetails
		switch c.Condition {
		case scenarios.Hurt:
			p.hurt[c.ID] = wound{c.HP, c.Wait}
		case scenarios.Dead:
			p.dead[c.ID] = c.Wait
		}
	}
	return p
}

func (p *mapPopulation) Tick() {
	for _, hit := range p.in.Hits(p.tick) {
		p.takeHit(hit)
	}
	p.tick++
	for id, w := range p.hurt {
		switch {
		case w.wait > 0:
			p.hurt[id] = wound{w.hp, w.wait - 1}
		case w.hp+scenarios.Regen < scenarios.MaxHP:
			p.hurt[id] = wound{hp: w.hp + scenarios.Regen}
		default:
			delete(p.hurt, id)
		}
	}
	for id, wait := range p.dead {
		if wait > 0 {
			p.dead[id] = wait - 1
		} else {
			delete(p.dead, id)
		}
	}
}

func (p *mapPopulation) takeHit(hit scenarios.Hit) {
	if _, dead := p.dead[hit.ID]; dead {
		return
	}
	w, hurt := p.hurt[hit.ID]
	if !hurt {
		w.hp = scenarios.MaxHP
	}
	if w.hp > hit.Damage {
		p.hurt[hit.ID] = wound{w.hp - hit.Damage, scenarios.RegenDelay}
	} else {
		delete(p.hurt, hit.ID)
		p.dead[hit.ID] = scenarios.RespawnDelay
	}
}

func (p *mapPopulation) Snapshot() []scenarios.Creature {
	all := healthyCreatures(p.details)
	for id, w := range p.hurt {
		all[id].Vitals = scenarios.Vitals{HP: w.hp, Wait: w.wait, Condition: scenarios.Hurt}
	}
	for id, wait := range p.dead {
		all[id].Vitals = scenarios.Vitals{Wait: wait, Condition: scenarios.Dead}
	}
	return all
}

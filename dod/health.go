package dod

// health: only the hurt and the dead have rows. The healthy cost nothing.
//
//	hurt   [id hp wait][id hp wait] ...    12 bytes a row
//	dead   [id wait][id wait] ...          8 bytes a row
//	rowOf  [-][2][-][-][dead][0][-] ...    by id; used only when a hit lands or a row moves
//
// A tick uses and fetches 12 bytes per hurt creature, and 8 per dead one.

import "example.com/dodbench/scenarios"

type hurtRow struct {
	id   uint32
	hp   float32
	wait int32
}

type deadRow struct {
	id   uint32
	wait int32
}

// What rowOf holds for a creature that has no row among the hurt.
const (
	noRow     = -1
	amongDead = -2
)

type population struct {
	in      *scenarios.Health
	tick    int
	hurt    []hurtRow
	dead    []deadRow
	rowOf   []int32
	details []scenarios.CreatureDetails
}

// NewHealth returns the form dod of health.
func NewHealth(in *scenarios.Health) scenarios.Form[[]scenarios.Creature] {
	p := &population{
		in: in, hurt: make([]hurtRow, 0, in.N), dead: make([]deadRow, 0, in.N),
		rowOf: make([]int32, in.N), details: make([]scenarios.CreatureDetails, in.N),
	}
	for id := range in.N {
		c := in.Creature(id)
		p.rowOf[id], p.details[id] = noRow, c.CreatureDetails
		switch c.Condition {
		case scenarios.Hurt:
			p.insertHurt(hurtRow{c.ID, c.HP, c.Wait})
		case scenarios.Dead:
			p.insertDead(deadRow{c.ID, c.Wait})
		}
	}
	return p
}

func (p *population) Tick() {
	for _, hit := range p.in.Hits(p.tick) {
		p.takeHit(hit)
	}
	p.tick++
	p.regenerate()
	p.respawn()
}

func (p *population) takeHit(hit scenarios.Hit) {
	row := p.rowOf[hit.ID]
	if row == amongDead {
		return
	}
	if row == noRow {
		row = p.insertHurt(hurtRow{id: hit.ID, hp: scenarios.MaxHP})
	}
	if h := &p.hurt[row]; h.hp > hit.Damage {
		h.hp, h.wait = h.hp-hit.Damage, scenarios.RegenDelay
	} else {
		p.removeHurt(int(row))
		p.insertDead(deadRow{hit.ID, scenarios.RespawnDelay})
	}
}

// regenerate goes backward, so that a removal swaps in a row that is done.
func (p *population) regenerate() {
	hurt := p.hurt
	for i := len(hurt) - 1; i >= 0; i-- {
		switch h := &hurt[i]; {
		case h.wait > 0:
			h.wait--
		case h.hp+scenarios.Regen < scenarios.MaxHP:
			h.hp += scenarios.Regen
		default:
			p.removeHurt(i)
		}
	}
}

func (p *population) respawn() {
	dead := p.dead
	for i := len(dead) - 1; i >= 0; i-- {
		if d := &dead[i]; d.wait > 0 {
			d.wait--
		} else {
			p.rowOf[d.id] = noRow
			last := len(p.dead) - 1
			*d, p.dead = dead[last], dead[:last]
		}
	}
}

func (p *population) insertHurt(h hurtRow) (row int32) {
	row = int32(len(p.hurt))
	p.hurt, p.rowOf[h.id] = append(p.hurt, h), row
	return row
}

func (p *population) insertDead(d deadRow) {
	p.dead, p.rowOf[d.id] = append(p.dead, d), amongDead
}

func (p *population) removeHurt(row int) {
	last := len(p.hurt) - 1
	gone, moved := p.hurt[row], p.hurt[last]
	p.hurt[row], p.rowOf[moved.id] = moved, int32(row)
	p.hurt, p.rowOf[gone.id] = p.hurt[:last], noRow
}

func (p *population) Snapshot() []scenarios.Creature {
	all := healthyCreatures(p.details)
	for _, h := range p.hurt {
		all[h.id].Vitals = scenarios.Vitals{HP: h.hp, Wait: h.wait, Condition: scenarios.Hurt}
	}
	for _, d := range p.dead {
		all[d.id].Vitals = scenarios.Vitals{Wait: d.wait, Condition: scenarios.Dead}
	}
	return all
}

// healthyCreatures spells out what having no row means.
func healthyCreatures(details []scenarios.CreatureDetails) []scenarios.Creature {
	all := make([]scenarios.Creature, len(details))
	for id := range all {
		all[id] = scenarios.Creature{Vitals: scenarios.Vitals{HP: scenarios.MaxHP}, CreatureDetails: details[id]}
	}
	return all
}

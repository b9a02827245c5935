package dod

// health: only the hurt and the dead have rows. The healthy cost nothing, and
// no loop asks a row what state it is in.
//
//	waiting  [id hp wait][id hp wait] ...    hurt, and not yet regenerating
//	healing  [id hp wait][id hp wait] ...    hurt, and regenerating
//	dead     [id hp wait] ...                12 bytes a row
//	places   [-][healing 1][-][dead 0] ...   by id; used only when a hit lands or a row moves
//
// A tick uses and fetches 12 bytes per creature that is hurt or dead.

import "example.com/dodbench/scenarios"

type vitalsRow struct {
	id   uint32
	hp   float32
	wait int32
}

// The tables of a population. A healthy creature is in none.
const (
	inNoTable = iota
	waitingTable
	healingTable
	deadTable
	vitalsTables
)

// A vitalsPlace is row*vitalsTables + table.
type vitalsPlace uint32

type population struct {
	in      *scenarios.Health
	tick    int
	tables  [vitalsTables][]vitalsRow
	places  []vitalsPlace
	details []scenarios.CreatureDetails
}

// NewHealth returns the form dod of health.
func NewHealth(in *scenarios.Health) scenarios.Form[[]scenarios.Creature] {
	return newPopulation(in, make([]vitalsPlace, in.N), make([]scenarios.CreatureDetails, in.N), 0, in.N)
}

// newPopulation has tables for the ids lo to hi-1, and fills in their places and details.
func newPopulation(
	in *scenarios.Health, places []vitalsPlace, details []scenarios.CreatureDetails, lo, hi int,
) *population {
	p := &population{in: in, places: places, details: details}
	for table := waitingTable; table <= deadTable; table++ {
		p.tables[table] = make([]vitalsRow, 0, hi-lo)
	}
	for id := lo; id < hi; id++ {
		c := in.Creature(id)
		p.details[id] = c.CreatureDetails
		switch row := (vitalsRow{c.ID, c.HP, c.Wait}); {
		case c.Condition == scenarios.Dead:
			p.insert(deadTable, row)
		case c.Wait > 0:
			p.insert(waitingTable, row)
		case c.Condition == scenarios.Hurt:
			p.insert(healingTable, row)
		}
	}
	return p
}

func (p *population) Tick() {
	for _, hit := range p.in.Hits(p.tick) {
		p.takeHit(hit)
	}
	p.tick++
	p.recoverAll()
}

// recoverAll goes through each table backward, so that a removal swaps in a row that is done.
func (p *population) recoverAll() {
	for rows, i := p.tables[healingTable], len(p.tables[healingTable])-1; i >= 0; i-- {
		if rows[i].hp += scenarios.Regen; rows[i].hp >= scenarios.MaxHP {
			p.remove(healingTable, i)
		}
	}
	for rows, i := p.tables[waitingTable], len(p.tables[waitingTable])-1; i >= 0; i-- {
		if rows[i].wait--; rows[i].wait == 0 {
			p.insert(healingTable, p.remove(waitingTable, i))
		}
	}
	for rows, i := p.tables[deadTable], len(p.tables[deadTable])-1; i >= 0; i-- {
		if rows[i].wait--; rows[i].wait < 0 {
			p.remove(deadTable, i)
		}
	}
}

func (p *population) takeHit(hit scenarios.Hit) {
	place, hp := int(p.places[hit.ID]), scenarios.MaxHP
	switch table := place % vitalsTables; table {
	case deadTable:
		return
	case waitingTable, healingTable:
		hp = p.remove(table, place/vitalsTables).hp
	}
	if hp > hit.Damage {
		p.insert(waitingTable, vitalsRow{hit.ID, hp - hit.Damage, scenarios.RegenDelay})
	} else {
		p.insert(deadTable, vitalsRow{hit.ID, 0, scenarios.RespawnDelay})
	}
}

func (p *population) insert(table int, row vitalsRow) {
	p.places[row.id] = vitalsPlace(len(p.tables[table])*vitalsTables + table)
	p.tables[table] = append(p.tables[table], row)
}

func (p *population) remove(table, i int) vitalsRow {
	rows := p.tables[table]
	gone, moved := rows[i], rows[len(rows)-1]
	rows[i], p.places[moved.id] = moved, vitalsPlace(i*vitalsTables+table)
	p.tables[table], p.places[gone.id] = rows[:len(rows)-1], inNoTable
	return gone
}

func (p *population) Snapshot() []scenarios.Creature {
	all := healthyCreatures(p.details)
	p.saveVitals(all)
	return all
}

func (p *population) saveVitals(all []scenarios.Creature) {
	conditions := [vitalsTables]scenarios.Condition{
		waitingTable: scenarios.Hurt, healingTable: scenarios.Hurt, deadTable: scenarios.Dead,
	}
	for table, rows := range p.tables {
		for _, row := range rows {
			all[row.id].Vitals = scenarios.Vitals{HP: row.hp, Wait: row.wait, Condition: conditions[table]}
		}
	}
}

// healthyCreatures spells out what having no row means.
func healthyCreatures(details []scenarios.CreatureDetails) []scenarios.Creature {
	all := make([]scenarios.Creature, len(details))
	for id := range all {
		all[id] = scenarios.Creature{Vitals: scenarios.Vitals{HP: scenarios.MaxHP}, CreatureDetails: details[id]}
	}
	return all
}

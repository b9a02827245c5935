package aos

// health: whole records, and a flag that is tested on every one.
//
//	[vitals 12|cold 52][vitals 12|cold 52][vitals 12|cold 52] ...
//
// For a healthy creature a tick uses 1 byte, and fetches 64.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

type population struct {
	in        *scenarios.Health
	tick      int
	creatures []scenarios.Creature // by id
}

// NewHealth returns the form aos of health.
func NewHealth(in *scenarios.Health) scenarios.Form[[]scenarios.Creature] {
	p := &population{in: in, creatures: make([]scenarios.Creature, in.N)}
	for id := range p.creatures {
		p.creatures[id] = in.Creature(id)
	}
	return p
}

func (p *population) Tick() {
	creatures := p.creatures
	for _, hit := range p.in.Hits(p.tick) {
		takeHit(&creatures[hit.ID].Vitals, hit.Damage)
	}
	p.tick++
	for i := range creatures {
		recoverVitals(&creatures[i].Vitals)
	}
}

func takeHit(v *scenarios.Vitals, damage float32) {
	switch {
	case v.Condition == scenarios.Dead:
	case v.HP > damage:
		v.HP, v.Wait, v.Condition = v.HP-damage, scenarios.RegenDelay, scenarios.Hurt
	default:
		v.HP, v.Wait, v.Condition = 0, scenarios.RespawnDelay, scenarios.Dead
	}
}

func recoverVitals(v *scenarios.Vitals) {
	switch {
	case v.Condition == scenarios.Healthy:
	case v.Wait > 0:
		v.Wait--
	case v.Condition == scenarios.Hurt && v.HP+scenarios.Regen < scenarios.MaxHP:
		v.HP += scenarios.Regen
	default:
		v.HP, v.Condition = scenarios.MaxHP, scenarios.Healthy
	}
}

func (p *population) Snapshot() []scenarios.Creature { return slices.Clone(p.creatures) }

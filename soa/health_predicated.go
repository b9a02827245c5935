package soa

// health, predicated: whether a creature still waits is a coin toss, so it is
// computed as 0 or 1, and a table gives what the creature gains.
//
//	wait     [12][ 0][ 3][ 0] ...
//	waiting    1   0   1   0       wait -= waiting; hp += gain[condition][waiting]
//
// For a healthy creature a tick uses 1 byte, and fetches 1.

import "example.com/dodbench/scenarios"

// recoveryGain is by condition, and then by whether the creature waits.
var recoveryGain = [4][2]float32{scenarios.Hurt: {scenarios.Regen, 0}, scenarios.Dead: {scenarios.MaxHP, 0}}

type predicatedPopulation struct{ *wordPopulation }

// NewHealthPredicated returns the form soa-predicated of health.
func NewHealthPredicated(in *scenarios.Health) scenarios.Form[[]scenarios.Creature] {
	return predicatedPopulation{newWordPopulation(in)}
}

func (p predicatedPopulation) Tick() {
	p.takeHits()
	condition := p.condition
	hp, wait := p.hp[:len(condition)], p.wait[:len(condition)]
	for first := 0; first < len(condition); first += flagsPerBlock {
		for unwell := unwellIn(p.padded[first:]); unwell != 0; unwell &= unwell - 1 {
			i := first + firstOf(unwell)
			waiting := uint32(-wait[i]) >> 31 // 1 if wait > 0
			wait[i] -= int32(waiting)
			if hp[i] += recoveryGain[condition[i]%4][waiting]; hp[i] >= scenarios.MaxHP && waiting == 0 {
				hp[i], condition[i] = scenarios.MaxHP, scenarios.Healthy // once in a fight
			}
		}
	}
}

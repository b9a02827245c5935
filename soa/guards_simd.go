package soa

// guards, with vectors: the set of guards that reach a leaf becomes a mask, and
// the leaf works on 32 bytes of a column at once.
//
//	reach  [ 1  0  0  1  1  0 ...]
//	mask   [ff 00 00 ff ff 00 ...]
//	timer  [ 3  7  0  1  4  2 ...]  minus 1 under the mask
//
// A leaf now costs the same for 1 guard of 64 as for all, and has no loop whose
// length the processor must guess. The bytes are those of batch-folded, and
// the hot loops are in simd/masked.go.

import (
	"example.com/dodbench/bt"
	"example.com/dodbench/internal/forms/guardpost"
	"example.com/dodbench/scenarios"
	"example.com/dodbench/soa/simd"
)

type vectorTroop struct{ *troop }

// NewGuardsSIMD returns the form batch-simd of guards.
func NewGuardsSIMD(in *scenarios.Guards) scenarios.Form[[]scenarios.GuardState] {
	return newGuards(in, guardpost.Plan{Group: guardpost.ByShape}, bindVectors)
}

// NewGuardsParallel returns the form batch-par of guards. It has a Close method.
func NewGuardsParallel(in *scenarios.Guards) scenarios.Form[[]scenarios.GuardState] {
	return newGuards(in, guardpost.Plan{Group: guardpost.ByShape, GuardsPerCore: 1024}, bindVectors)
}

func bindVectors(t *troop, leaf guardpost.Leaf) bt.Behavior {
	s := vectorTroop{t}
	switch column := s.tested(leaf); {
	case leaf.Limits != nil:
		return bt.Condition{TestSet: func(guards, passed bt.Set) {
			simd.BelowEach((*column)[guards.First:], leaf.Limits[guards.First:], guards.Bits, passed.Bits)
		}}
	case column != nil:
		return bt.Condition{TestSet: func(guards, passed bt.Set) {
			simd.Below((*column)[guards.First:], leaf.Limit, guards.Bits, passed.Bits)
		}}
	}
	switch leaf.Type {
	case "Wait":
		return bt.Action{TickSet: func(guards, fresh, done, _ bt.Set) { s.wait(leaf.Ticks, guards, fresh, done) }}
	case "Follow":
		return bt.Action{TickSet: func(guards, _, done, _ bt.Set) { s.follow(leaf.Speed, guards, done) }}
	case "GoTo":
		return bt.Action{TickSet: func(guards, fresh, done, _ bt.Set) {
			simd.Fill(s.goal[guards.First:], leaf.Place, fresh.Bits)
			s.follow(leaf.Speed, guards, done)
		}}
	case "Reload":
		return s.restore(s.ammo, scenarios.Magazine, scenarios.ReloadTicks)
	case "Bandage":
		return s.restore(s.hp, scenarios.FullHealth, scenarios.BandageTicks)
	case "Fire":
		return bt.Action{TickSet: s.fire}
	}
	return nil
}

func (s vectorTroop) wait(ticks uint8, guards, fresh, done bt.Set) {
	timer := s.timer[guards.First:]
	simd.Fill(timer, ticks, fresh.Bits)
	simd.Drain(timer, 1, guards.Bits)
	simd.Below(timer, 1, guards.Bits, done.Bits)
}

func (s vectorTroop) follow(speed uint8, guards, done bt.Set) {
	simd.Approach(s.x[guards.First:], s.goal[guards.First:], speed, guards.Bits, done.Bits)
}

func (s vectorTroop) restore(column []uint8, full, ticks uint8) bt.Action {
	return bt.Action{Halt: s.fumble, TickSet: func(guards, fresh, done, _ bt.Set) {
		s.wait(ticks, guards, fresh, done)
		simd.Fill(column[guards.First:], full, done.Bits)
	}}
}

func (s vectorTroop) fire(guards, _, fired, empty bt.Set) {
	simd.Below(s.ammo[guards.First:], 1, guards.Bits, empty.Bits)
	for w, word := range guards.Bits {
		fired.Bits[w] = word &^ empty.Bits[w]
	}
	simd.Drain(s.ammo[guards.First:], 1, fired.Bits)
	simd.Drain(s.hp[guards.First:], scenarios.ShotWound, fired.Bits)
}

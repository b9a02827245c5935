package soa

// guards, with vectors: the set of guards that reach a leaf becomes a mask, and
// the leaf works on 32 bytes of a column at once.
//
//	reach  [ 1  0  0  1  1  0 ...]
//	mask   [ff 00 00 ff ff 00 ...]
//	timer  [ 3  7  0  1  4  2 ...]  minus 1 under the mask
//
// A leaf now costs the same for 1 guard of 64 as for all, and has no loop whose
// length the processor must guess. The bytes are those of the plain form.

import (
	"runtime"

	"example.com/dodbench/bt"
	"example.com/dodbench/internal/forms/guardpost"
	"example.com/dodbench/scenarios"
	"example.com/dodbench/soa/simd"
)

type vectorSquad struct{ *squad }

// NewGuardsSIMD returns the form batch-simd of guards.
func NewGuardsSIMD(in *scenarios.Guards) scenarios.Form[[]scenarios.GuardState] {
	return newVectorGuards(in, 1, 1)
}

// NewGuardsParallel returns the form batch-par of guards. It has a Close method.
// The engine shares out one squad among the cores; several go to them whole.
func NewGuardsParallel(in *scenarios.Guards) scenarios.Form[[]scenarios.GuardState] {
	if len(in.Squads) == 1 {
		return newVectorGuards(in, 1, runtime.GOMAXPROCS(0))
	}
	return newVectorGuards(in, runtime.GOMAXPROCS(0), 1)
}

func newVectorGuards(in *scenarios.Guards, amongSquads, withinSquad int) *guardpost.World {
	return guardpost.New(in, amongSquads, func(members *scenarios.Squad) guardpost.Squad {
		s := vectorSquad{newSquad(in, members)}
		s.Crowd = guardpost.NewCrowd(members, bt.Options{Workers: withinSquad}, s.bind)
		return s.squad
	})
}

func (s vectorSquad) bind(leaf guardpost.Leaf) bt.Behavior {
	if column := s.tested(leaf); column != nil {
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

func (s vectorSquad) wait(ticks uint8, guards, fresh, done bt.Set) {
	timer := s.timer[guards.First:]
	simd.Fill(timer, ticks, fresh.Bits)
	simd.Drain(timer, 1, guards.Bits)
	simd.Below(timer, 1, guards.Bits, done.Bits)
}

func (s vectorSquad) follow(speed uint8, guards, done bt.Set) {
	simd.Approach(s.x[guards.First:], s.goal[guards.First:], speed, guards.Bits, done.Bits)
}

func (s vectorSquad) restore(column []uint8, full, ticks uint8) bt.Action {
	return bt.Action{Halt: s.fumble, TickSet: func(guards, fresh, done, _ bt.Set) {
		s.wait(ticks, guards, fresh, done)
		simd.Fill(column[guards.First:], full, done.Bits)
	}}
}

func (s vectorSquad) fire(guards, _, fired, empty bt.Set) {
	simd.Below(s.ammo[guards.First:], 1, guards.Bits, empty.Bits)
	for w, word := range guards.Bits {
		fired.Bits[w] = word &^ empty.Bits[w]
	}
	simd.Drain(s.ammo[guards.First:], 1, fired.Bits)
	simd.Drain(s.hp[guards.First:], scenarios.ShotWound, fired.Bits)
}

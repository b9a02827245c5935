package soa

// guards: a leaf is called once, with the set of guards that reach it.
//
//	reach  [1 0 0 1 1 0 1 0 ...]    a bit per guard
//	hp     [1][1][1][1][1][1] ...   a byte per guard, like every other field
//
// A condition compares 8 guards at a time in one word, whoever reaches it. An
// action loops over its own guards, with no branch on what happens to each.
// A tick uses and fetches 8 bytes per guard, and 6 of the engine's.

import (
	"encoding/binary"
	"math/bits"

	"example.com/dodbench/bt"
	"example.com/dodbench/internal/forms/guardpost"
	"example.com/dodbench/scenarios"
)

// A squad's columns are padded to a multiple of 64 guards.
type squad struct {
	*bt.Crowd
	x, goal, hp, ammo, timer, fumbles []uint8
	enemy, noise                      []uint8
}

// NewGuards returns the form batch of guards.
func NewGuards(in *scenarios.Guards) scenarios.Form[[]scenarios.GuardState] {
	return guardpost.New(in, 1, func(members *scenarios.Squad) guardpost.Squad {
		s := newSquad(in, members)
		s.Crowd = guardpost.NewCrowd(members, bt.Options{}, s.bind)
		return s
	})
}

func newSquad(in *scenarios.Guards, members *scenarios.Squad) *squad {
	column := func() []uint8 { return make([]uint8, (members.N+63)&^63) }
	s := &squad{x: column(), goal: column(), hp: column(), ammo: column(), timer: column(), fumbles: column()}
	for a := range members.N {
		g := in.Guard(members.First + a)
		s.x[a], s.goal[a], s.hp[a], s.ammo[a] = g.X, g.Goal, g.HP, g.Ammo
	}
	return s
}

// tested returns the column that a condition compares, or nil for an action.
func (s *squad) tested(leaf guardpost.Leaf) *[]uint8 {
	return map[string]*[]uint8{"EnemyWithin": &s.enemy, "NoiseBelow": &s.noise, "HealthBelow": &s.hp, "AmmoBelow": &s.ammo}[leaf.Type]
}

func (s *squad) bind(leaf guardpost.Leaf) bt.Behavior {
	if column := s.tested(leaf); column != nil {
		return bt.Condition{TestSet: func(guards, passed bt.Set) { below(*column, leaf.Limit, guards, passed) }}
	}
	switch leaf.Type {
	case "Wait":
		return bt.Action{TickSet: func(guards, fresh, done, _ bt.Set) { s.wait(leaf.Ticks, guards, fresh, done) }}
	case "Follow":
		return bt.Action{TickSet: func(guards, _, done, _ bt.Set) { s.follow(leaf.Speed, guards, done) }}
	case "GoTo":
		return bt.Action{TickSet: func(guards, fresh, done, _ bt.Set) {
			fill(s.goal, leaf.Place, fresh)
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

// below relies on every value being under 128: subtracting the limit from a byte
// with its top bit set then clears that bit exactly if the value is smaller.
func below(column []uint8, limit uint8, guards, passed bt.Set) {
	const ones, tops, gather = 0x0101010101010101, 0x8080808080808080, 0x0002040810204081
	limits := uint64(limit) * ones
	eight := func(values []uint8) uint64 {
		return (^((binary.LittleEndian.Uint64(values) | tops) - limits) & tops) * gather >> 56
	}
	for w, word := range guards.Bits {
		if word != 0 {
			v := column[int(guards.First)+64*w:][:64]
			passed.Bits[w] = eight(v) | eight(v[8:])<<8 | eight(v[16:])<<16 | eight(v[24:])<<24 |
				eight(v[32:])<<32 | eight(v[40:])<<40 | eight(v[48:])<<48 | eight(v[56:])<<56
		}
	}
}

func fill(column []uint8, value uint8, guards bt.Set) {
	for a := range guards.All() {
		column[a] = value
	}
}

// choose returns a if the lowest bit of flag is set, and otherwise b.
func choose(flag uint64, a, b uint8) uint8 { return b ^ (a^b)&-uint8(flag&1) }

// ifZero returns the lowest bit of word if the byte is 0.
func ifZero(value uint8, word uint64) uint64 { return word & -word & uint64((int64(value)-1)>>63) }

func (s *squad) wait(ticks uint8, guards, fresh, done bt.Set) {
	for w, word := range guards.Bits {
		timer, starting := s.timer[int(guards.First)+64*w:][:64], fresh.Bits[w]
		var finished uint64
		for ; word != 0; word &= word - 1 {
			i := bits.TrailingZeros64(word) & 63
			left := choose(starting>>i, ticks, timer[i]) - 1
			finished |= ifZero(left, word)
			timer[i] = left
		}
		done.Bits[w] = finished
	}
}

func (s *squad) follow(speed uint8, guards, done bt.Set) {
	for w, word := range guards.Bits {
		first := int(guards.First) + 64*w
		x, goal := s.x[first:][:64], s.goal[first:][:64]
		var arrived uint64
		for ; word != 0; word &= word - 1 {
			i := bits.TrailingZeros64(word) & 63
			next := uint8(min(max(int(goal[i]), int(x[i])-int(speed)), int(x[i])+int(speed)))
			arrived |= ifZero(next^goal[i], word)
			x[i] = next
		}
		done.Bits[w] = arrived
	}
}

// restore is an action that waits, and then sets a column to full.
func (s *squad) restore(column []uint8, full, ticks uint8) bt.Action {
	return bt.Action{Halt: s.fumble, TickSet: func(guards, fresh, done, _ bt.Set) {
		s.wait(ticks, guards, fresh, done)
		fill(column, full, done)
	}}
}

func (s *squad) fumble(a bt.Agent) { s.fumbles[a]++ }

func (s *squad) fire(guards, _, fired, empty bt.Set) {
	for a := range guards.All() {
		if s.ammo[a] == 0 {
			empty.Add(a)
			continue
		}
		s.ammo[a]--
		s.hp[a] -= min(s.hp[a], scenarios.ShotWound)
		fired.Add(a)
	}
}

func (s *squad) Think(enemy, noise []uint8) []bt.Request {
	s.enemy, s.noise = enemy, noise
	return s.Tick()
}

func (s *squad) Answer(job bt.Job, result bt.Status, goal uint8) {
	if s.Crowd.Answer(job, result) {
		s.goal[job.Agent] = goal
	}
}

func (s *squad) Guard(a int) scenarios.Guard {
	return scenarios.Guard{X: s.x[a], Goal: s.goal[a], HP: s.hp[a], Ammo: s.ammo[a], Timer: s.timer[a], Fumbles: s.fumbles[a]}
}

package soa

// guards, merged: trees that differ only in their limits are one tree, and a limit
// is a column like any other.
//
//	batch-swar    enemy [. . .] < 48    enemy [. . .] < 49    a small crowd for each tree
//
//	batch-merged  enemy [ .  .  .  .  .  . ...]               a large one for each order
//	              sight [48 48 48 49 49 49 ...]
//
// A node costs much the same for 8 guards as for 64, so fewer crowds are less work.
// A tick uses up to 4 more bytes per guard, and copies its 2 of senses into the
// order of the crowd.
//
// The form batch-folded goes on to the trees whose branches have changed places. They
// become one larger tree, which asks a bit per guard which way to go, as ifs does.
// It is built in internal/forms/guardpost/tree.go.

import (
	"example.com/dodbench/bt"
	"example.com/dodbench/internal/forms/guardpost"
	"example.com/dodbench/scenarios"
)

// NewGuardsMerged returns the form batch-merged of guards.
func NewGuardsMerged(in *scenarios.Guards) scenarios.Form[[]scenarios.GuardState] {
	return newGuards(in, guardpost.Plan{Group: guardpost.ByOrder}, bindLimits)
}

// NewGuardsFolded returns the form batch-folded of guards.
func NewGuardsFolded(in *scenarios.Guards) scenarios.Form[[]scenarios.GuardState] {
	return newGuards(in, guardpost.Plan{Group: guardpost.ByShape}, bindLimits)
}

func bindLimits(s *troop, leaf guardpost.Leaf) bt.Behavior {
	if column := s.tested(leaf); leaf.Limits != nil {
		return bt.Condition{TestSet: func(guards, passed bt.Set) { belowEach(*column, leaf.Limits, guards, passed) }}
	}
	return bindWords(s, leaf)
}

func belowEach(column, limitColumn []uint8, guards, passed bt.Set) {
	for w, word := range guards.Bits {
		if word == 0 {
			continue
		}
		first := int(guards.First) + 64*w
		values, limits := (*[64]uint8)(column[first:]), (*[64]uint8)(limitColumn[first:])
		eight := func(i int) uint64 { return eightBelow(wordAt(values, i), wordAt(limits, i)) << i }
		passed.Bits[w] = eight(0) | eight(8) | eight(16) | eight(24) | eight(32) | eight(40) | eight(48) | eight(56)
	}
}

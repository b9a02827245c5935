package soa

// guards, with a word as a small vector: a condition compares 8 guards at a time,
// whoever reaches it. The trick is known as SWAR, "SIMD within a register".
//
//	values       [ 12][ 90][ 47][ 48] ...    each under 128, so its top bit is free
//	top bit set  [140][218][175][176]
//	minus 48     [ 92][170][127][128]        no byte borrows from its neighbor
//	top bit      [  0][  1][  0][  1]        it is gone where the value was below 48
//
// A multiplication is a sum of shifted copies, so one can copy a byte eight times,
// or bring eight bits together. The bytes that a tick uses are those of batch.

import (
	"encoding/binary"

	"example.com/dodbench/bt"
	"example.com/dodbench/internal/forms/guardpost"
	"example.com/dodbench/scenarios"
)

const (
	everyByte = 0x01_01_01_01_01_01_01_01 // times a byte, gives that byte in all 8 places
	topBits   = 0x80 * everyByte
	// The top bit of byte k is bit 8k+7, and a shift by 49-7k takes it to bit 56+k.
	// No two of the 64 shifted bits meet, so the sum has no carries.
	topBitsToTopByte = 1<<49 | 1<<42 | 1<<35 | 1<<28 | 1<<21 | 1<<14 | 1<<7 | 1
)

// NewGuardsSWAR returns the form batch-swar of guards.
func NewGuardsSWAR(in *scenarios.Guards) scenarios.Form[[]scenarios.GuardState] {
	return newGuards(in, guardpost.Plan{Group: guardpost.BySquad}, bindWords)
}

func bindWords(s *troop, leaf guardpost.Leaf) bt.Behavior {
	if column := s.tested(leaf); column != nil {
		return bt.Condition{TestSet: func(guards, passed bt.Set) { belowByWords(*column, leaf.Limit, guards, passed) }}
	}
	return s.bind(leaf)
}

func belowByWords(column []uint8, limit uint8, guards, passed bt.Set) {
	limits := uint64(limit) * everyByte
	for w, word := range guards.Bits {
		if word == 0 {
			continue
		}
		values := (*[64]uint8)(column[int(guards.First)+64*w:])
		eight := func(i int) uint64 { return eightBelow(wordAt(values, i), limits) << i }
		passed.Bits[w] = eight(0) | eight(8) | eight(16) | eight(24) | eight(32) | eight(40) | eight(48) | eight(56)
	}
}

// eightBelow returns 8 bits: bit k is set if byte k of values is below that of limits.
func eightBelow(values, limits uint64) uint64 {
	below := ^((values | topBits) - limits) & topBits
	return below * topBitsToTopByte >> 56
}

// wordAt returns the 8 bytes from i on, in one load.
func wordAt(bytes *[64]uint8, i int) uint64 { return binary.LittleEndian.Uint64(bytes[i:]) }

// Package species holds the methods of the beasts scenario: 64 of them, each some
// kilobytes of machine code, so that together they overflow an instruction cache.
//
// A method is 96 rules in a row. Like a line of gameplay code, a rule does a little
// arithmetic and tests a condition that is seldom true. The constants are the species' own.
//
// The source has the method once, and the compiler makes the copies. It inlines every rule,
// and it compiles a generic method anew for type arguments of each different size. Here
// those are arrays, whose lengths spell the number of the species.
//
// All forms call these same copies, so they differ only in the order of the calls.
package species

import (
	"math/bits"
	"slices"

	"example.com/dodbench/scenarios"
)

// A Species is the behavior that some beasts share.
type Species interface {
	Think(m *scenarios.BeastMind)
}

// All holds each species under its number.
var All = [scenarios.BeastSpecies]Species(slices.Concat(
	genus[[0]byte](), genus[[1]byte](), genus[[2]byte](), genus[[3]byte](),
	genus[[4]byte](), genus[[5]byte](), genus[[6]byte](), genus[[7]byte](),
))

// A digit is a type that stands for its length.
type digit interface {
	[0]byte | [1]byte | [2]byte | [3]byte | [4]byte | [5]byte | [6]byte | [7]byte
}

// genus returns the eight species whose numbers start with one octal digit.
func genus[High digit]() []Species {
	return []Species{
		&numbered[High, [0]byte]{}, &numbered[High, [1]byte]{}, &numbered[High, [2]byte]{}, &numbered[High, [3]byte]{},
		&numbered[High, [4]byte]{}, &numbered[High, [5]byte]{}, &numbered[High, [6]byte]{}, &numbered[High, [7]byte]{},
	}
}

type numbered[High, Low digit] struct{}

// Think applies the rules to each drive in turn. It has no loop, because a loop would be short code.
func (*numbered[High, Low]) Think(m *scenarios.BeastMind) {
	var high High
	var low Low
	first := rules * uint32(8*len(high)+len(low))
	a, b, c, d := m.Hunger, m.Fear, m.Anger, m.Fatigue
	a, b, c, d = rule(m, a, b, first), rule(m, b, c, first+1), rule(m, c, d, first+2), rule(m, d, a, first+3)
	a, b, c, d = rule(m, a, b, first+4), rule(m, b, c, first+5), rule(m, c, d, first+6), rule(m, d, a, first+7)
	a, b, c, d = rule(m, a, b, first+8), rule(m, b, c, first+9), rule(m, c, d, first+10), rule(m, d, a, first+11)
	a, b, c, d = rule(m, a, b, first+12), rule(m, b, c, first+13), rule(m, c, d, first+14), rule(m, d, a, first+15)
	a, b, c, d = rule(m, a, b, first+16), rule(m, b, c, first+17), rule(m, c, d, first+18), rule(m, d, a, first+19)
	a, b, c, d = rule(m, a, b, first+20), rule(m, b, c, first+21), rule(m, c, d, first+22), rule(m, d, a, first+23)
	a, b, c, d = rule(m, a, b, first+24), rule(m, b, c, first+25), rule(m, c, d, first+26), rule(m, d, a, first+27)
	a, b, c, d = rule(m, a, b, first+28), rule(m, b, c, first+29), rule(m, c, d, first+30), rule(m, d, a, first+31)
	a, b, c, d = rule(m, a, b, first+32), rule(m, b, c, first+33), rule(m, c, d, first+34), rule(m, d, a, first+35)
	a, b, c, d = rule(m, a, b, first+36), rule(m, b, c, first+37), rule(m, c, d, first+38), rule(m, d, a, first+39)
	a, b, c, d = rule(m, a, b, first+40), rule(m, b, c, first+41), rule(m, c, d, first+42), rule(m, d, a, first+43)
	a, b, c, d = rule(m, a, b, first+44), rule(m, b, c, first+45), rule(m, c, d, first+46), rule(m, d, a, first+47)
	a, b, c, d = rule(m, a, b, first+48), rule(m, b, c, first+49), rule(m, c, d, first+50), rule(m, d, a, first+51)
	a, b, c, d = rule(m, a, b, first+52), rule(m, b, c, first+53), rule(m, c, d, first+54), rule(m, d, a, first+55)
	a, b, c, d = rule(m, a, b, first+56), rule(m, b, c, first+57), rule(m, c, d, first+58), rule(m, d, a, first+59)
	a, b, c, d = rule(m, a, b, first+60), rule(m, b, c, first+61), rule(m, c, d, first+62), rule(m, d, a, first+63)
	a, b, c, d = rule(m, a, b, first+64), rule(m, b, c, first+65), rule(m, c, d, first+66), rule(m, d, a, first+67)
	a, b, c, d = rule(m, a, b, first+68), rule(m, b, c, first+69), rule(m, c, d, first+70), rule(m, d, a, first+71)
	a, b, c, d = rule(m, a, b, first+72), rule(m, b, c, first+73), rule(m, c, d, first+74), rule(m, d, a, first+75)
	a, b, c, d = rule(m, a, b, first+76), rule(m, b, c, first+77), rule(m, c, d, first+78), rule(m, d, a, first+79)
	a, b, c, d = rule(m, a, b, first+80), rule(m, b, c, first+81), rule(m, c, d, first+82), rule(m, d, a, first+83)
	a, b, c, d = rule(m, a, b, first+84), rule(m, b, c, first+85), rule(m, c, d, first+86), rule(m, d, a, first+87)
	a, b, c, d = rule(m, a, b, first+88), rule(m, b, c, first+89), rule(m, c, d, first+90), rule(m, d, a, first+91)
	a, b, c, d = rule(m, a, b, first+92), rule(m, b, c, first+93), rule(m, c, d, first+94), rule(m, d, a, first+95)
	m.Hunger, m.Fear, m.Anger, m.Fatigue = a, b, c, d
}

// rules is how many each species has.
const rules = 96

// rule returns a drive's next value, given another drive. It fires once in 4,096 times.
func rule(m *scenarios.BeastMind, drive, other, number uint32) uint32 {
	weight := (number + 1) * 0x9e3779b9
	drive = (drive ^ weight) + bits.RotateLeft32(other, 7) ^ drive>>11
	if drive < 1<<20 {
		m.Urges++
		m.LastUrge = drive
	}
	return drive
}

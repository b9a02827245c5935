package bt

import "math/bits"

// A counter holds a small number for each agent, sliced into bits: a word has
// the same binary digit of 64 agents. Counting and comparing then take a few
// word operations for 64 agents, and a count to 3 takes 2 bits.
type counter struct {
	width  int      // binary digits
	digits []uint64 // width words for each 64 agents, the lowest digit first
}

func newCounter(largest int) counter { return counter{width: bits.Len(uint(largest))} }

func (c *counter) grow(words int) { c.digits = extend(c.digits, words*c.width) }

// at returns the counts of the agents of word w.
func (c *counter) at(w int) counts64 { return c.digits[w*c.width:][:c.width] }

// counts64 is the binary digits of 64 counts.
type counts64 []uint64

// advance adds one to the counts of some agents, and then clears those of others.
func (c counts64) advance(incremented, cleared uint64) {
	carry := incremented
	for d, digit := range c {
		c[d], carry = (digit^carry)&^cleared, digit&carry
	}
}

// equal returns those of agents whose count is value, which must fit the width.
func (c counts64) equal(agents uint64, value int32) uint64 {
	for _, digit := range c {
		agents &^= digit ^ -uint64(value&1)
		value >>= 1
	}
	return agents
}

func (c *counter) get(a Agent) (value int32) {
	for d, digit := range c.at(wordOf(a)) {
		value |= int32(digit>>(a&63)&1) << d
	}
	return value
}

func (c *counter) set(a Agent, value int32) {
	digits := c.at(wordOf(a))
	for d := range digits {
		digits[d] = digits[d]&^maskOf(a) | uint64(value>>d&1)<<(a&63)
	}
}

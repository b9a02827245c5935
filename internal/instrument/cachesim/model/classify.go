package model

// A Class is the cause of an L1 miss.
type Class uint8

// The classes.
const (
	Capacity   Class = iota // more lines were used since its last access than L1 holds
	Conflict                // fewer were, but too many of them in its set
	FirstTouch              // the line has not been used since it was allocated
)

// A Classifier tells the class of misses. It is a cache as large as L1 with a single
// set: what hits here and misses in L1 is a conflict.
type Classifier struct {
	lineShift uint32
	ring      []entry  // in order of use; entry 0 is the head, and holds no line
	where     []uint32 // by line: its entry, 0 if it has none, or fresh
}

type entry struct{ line, newer, older uint32 }

const fresh = ^uint32(0)

// NewClassifier returns one for the L1 of a machine.
func NewClassifier(m *Machine) *Classifier {
	c := &Classifier{lineShift: m.lineShift, ring: make([]entry, len(m.slots)+1)}
	n := uint32(len(c.ring))
	for i := range n {
		c.ring[i] = entry{line: noLine, newer: (i + n - 1) % n, older: (i + 1) % n}
	}
	return c
}

func (c *Classifier) reach(line uint32) {
	if missing := int(line) + 1 - len(c.where); missing > 0 {
		c.where = append(c.where, make([]uint32, missing)...)
	}
}

// Allocated notes that some memory holds a new object.
func (c *Classifier) Allocated(addr, size uint32) {
	last := (addr + size - 1) >> c.lineShift
	c.reach(last)
	for line := addr >> c.lineShift; line <= last; line++ {
		if c.where[line] == 0 {
			c.where[line] = fresh
		}
	}
}

// Touch notes an access within one line, and returns the class that it has if it misses.
func (c *Classifier) Touch(addr uint32) Class {
	line, head := addr>>(c.lineShift&31), &c.ring[0]
	c.reach(line)
	at, class := c.where[line], Conflict
	switch at {
	case head.older:
		return class
	case 0:
		at, class = c.evictFor(line), Capacity
	case fresh:
		at, class = c.evictFor(line), FirstTouch
	}
	e := &c.ring[at]
	c.ring[e.newer].older, c.ring[e.older].newer = e.older, e.newer
	e.newer, e.older = 0, head.older
	c.ring[head.older].newer, head.older = at, at
	return class
}

// evictFor gives the oldest entry to a line.
func (c *Classifier) evictFor(line uint32) uint32 {
	at := c.ring[0].newer
	if old := c.ring[at].line; old != noLine {
		c.where[old] = 0
	}
	c.ring[at].line, c.where[line] = line, at
	return at
}

package model

import (
	"encoding/binary"
	"math/rand/v2"
)

// Place makes an empty machine stand for one of the placements that a program's source
// does not decide. Each page gets a random place in the outer caches, as physical memory
// gives it. Up to four sets of L1 lose a way, as they do to the busy lines of a stack.
func (m *Machine) Place(seed uint64) {
	const mostStrayLines, neverOldest = 4, 1 << 50
	random := rand.New(rand.NewPCG(seed, 0))
	m.frames = random.Uint32() | 1
	if m.l1.ways == 1 {
		return
	}
	for range seed % (mostStrayLines + 1) {
		m.slots[random.Uint32N(m.l1.sets)*m.l1.ways].lastUse = neverOldest
	}
}

// physical returns the line as the outer caches know it. No two pages get the same place,
// since each step can be undone.
func (m *Machine) physical(line, page uint32) uint32 {
	if m.frames == 0 {
		return line
	}
	const pages = 1 << 32 / PageSize
	for range 2 {
		page = (page ^ page>>10) * m.frames % pages
	}
	linesPerPage := uint32(PageSize) >> m.lineShift
	return (page^page>>10)*linesPerPage + line%linesPerPage
}

// Shift adds a distance to the addresses of all accesses below a limit.
func (t Trace) Shift(limit, distance uint32) {
	for ; len(t) >= EventSize; t = t[EventSize:] {
		e := Event(binary.LittleEndian.Uint64(t))
		if isAccess := e.Kind() < Length || e.Kind() == Range; isAccess && e.Value() < limit {
			binary.LittleEndian.PutUint32(t, e.Value()+distance)
		}
	}
}

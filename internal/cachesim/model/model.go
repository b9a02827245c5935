// Package model counts the misses of a stream of memory accesses in three
// levels of set-associative cache.
//
// Every level replaces the least recently used line of a set and sees only the
// misses of the level above. Loads and stores are alike. There is no prefetcher.
package model

import "math/bits"

// An Access reads or writes Size bytes from Addr on.
type Access struct{ Addr, Size uint32 }

// Counts are totals since the last Reset.
type Counts struct {
	L1, L2, LL uint64 // misses, cold ones included
	// ColdL2 and ColdLL are the misses that filled an empty way. They show that
	// the cache started empty, and not that it is too small.
	ColdL2, ColdLL uint64
	// UsedBytes sums, over the L1 misses, the distinct bytes of the line that
	// were touched before it left L1. Lines longer than 64 bytes are tracked
	// in 64 equal parts.
	UsedBytes uint64
}

const (
	noLine   = ^uint32(0)
	hintBits = 12
)

// A slot holds one line of L1.
type slot struct {
	line      uint32
	lastUse   uint64
	uncounted uint64 // a bit for each part of the line that would add to UsedBytes
}

// A Hierarchy is the state of the caches. It is not safe for concurrent use.
//
// Nearly all accesses hit L1, so that case does no search and moves nothing: a
// hash of the line leads to its slot, which gets a time stamp.
type Hierarchy struct {
	lineShift, partShift uint32

	slots      []slot
	sets, ways uint32
	hints      [1 << hintBits]uint32 // where a line with that hash was last seen
	now        uint64

	l2, ll outer
	counts Counts
}

// New returns empty caches. The geometry must be valid.
func New(g Geometry) *Hierarchy {
	h := &Hierarchy{
		lineShift: uint32(bits.TrailingZeros(uint(g.Line))),
		partShift: uint32(bits.TrailingZeros(uint(max(g.Line/64, 1)))),
		slots:     make([]slot, g.L1.Size/g.Line),
		sets:      uint32(g.L1.Size / g.Line / g.L1.Ways),
		ways:      uint32(g.L1.Ways),
		l2:        newOuter(g.L2, g.Line),
		ll:        newOuter(g.LL, g.Line),
	}
	for i := range h.slots {
		h.slots[i].line = noLine
	}
	return h
}

// Counts returns the totals since the last Reset.
func (h *Hierarchy) Counts() Counts { return h.counts }

// Reset zeroes the counts and leaves the lines where they are.
func (h *Hierarchy) Reset() {
	h.counts = Counts{}
	for i := range h.slots {
		h.slots[i].uncounted = 0
	}
}

// Count makes the accesses and counts them.
func (h *Hierarchy) Count(accesses []Access) { h.run(accesses, ^uint64(0)) }

// Warm makes the accesses without counting them.
func (h *Hierarchy) Warm(accesses []Access) {
	before := h.counts
	h.run(accesses, 0)
	h.counts = before
}

// run gives each line that it fetches the mask fresh.
func (h *Hierarchy) run(accesses []Access, fresh uint64) {
	lineShift, partShift := h.lineShift&31, h.partShift&31
	lineSize := uint32(1) << lineShift
	used := 0
	for _, a := range accesses {
		for a.Size > 0 {
			line, offset := a.Addr>>lineShift, a.Addr&(lineSize-1)
			size := min(a.Size, lineSize-offset)
			s := &h.slots[h.hints[hash(line)]]
			if s.line != line {
				s = h.find(line, fresh)
			}
			h.now++
			s.lastUse = h.now
			first, last := offset>>partShift, (offset+size-1)>>partShift
			parts := (2<<(last&63) - 1<<(first&63)) & s.uncounted
			s.uncounted ^= parts
			used += bits.OnesCount64(parts)
			a.Addr += size
			a.Size -= size
		}
	}
	h.counts.UsedBytes += uint64(used) << partShift
}

func hash(line uint32) uint32 { return line * 0x9E3779B1 >> (32 - hintBits) }

// find searches L1 for a line, and fetches it if it is not there.
func (h *Hierarchy) find(line uint32, fresh uint64) *slot {
	base := line % h.sets * h.ways
	set := h.slots[base : base+h.ways]
	// The way rides in the low bits of the stamp, so the search needs no branch on age.
	oldest := ^uint64(0)
	for way := range set {
		if set[way].line == line {
			h.hints[hash(line)] = base + uint32(way)
			return &set[way]
		}
		oldest = min(oldest, set[way].lastUse*maxWays+uint64(way))
	}
	h.counts.L1++
	if h.l2.miss(line, &h.counts.L2, &h.counts.ColdL2) {
		h.ll.miss(line, &h.counts.LL, &h.counts.ColdLL)
	}
	way := uint32(oldest % maxWays)
	h.hints[hash(line)] = base + way
	set[way].line, set[way].uncounted = line, fresh
	return &set[way]
}

// An outer level keeps each set in order of use, most recent first. It stores
// the complement of a line, so that zeroed memory is an empty cache.
type outer struct {
	tags       []uint32
	sets, ways uint32
}

func newOuter(l Level, line int) outer {
	return outer{make([]uint32, l.Size/line), uint32(l.Size / line / l.Ways), uint32(l.Ways)}
}

// miss moves a line to the front of its set. It counts and reports a miss.
func (o *outer) miss(line uint32, misses, cold *uint64) bool {
	base := line % o.sets * o.ways
	set := o.tags[base : base+o.ways]
	carried := ^line
	for way, tag := range set {
		set[way], carried = carried, tag
		if tag == ^line {
			return false
		}
	}
	*misses++
	if carried == 0 {
		*cold++
	}
	return true
}

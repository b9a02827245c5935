package model

// A shape is the sets and ways of a cache.
type shape struct{ sets, ways uint32 }

func newShape(entries, ways int) shape { return shape{uint32(entries / ways), uint32(ways)} }

// base returns the index of the first way of a line's set.
func (s shape) base(line uint32) uint32 {
	if s.sets&(s.sets-1) == 0 {
		return line & (s.sets - 1) * s.ways
	}
	return line % s.sets * s.ways
}

// An outer level keeps each set in order of use, most recent first. It stores
// the complement of a line, so that zeroed memory is an empty cache.
type outer struct {
	tags []uint32
	shape
}

func newOuter(entries, ways int) outer {
	return outer{make([]uint32, entries), newShape(entries, ways)}
}

// miss moves a line to the front of its set. It counts and reports a miss.
func (o *outer) miss(line uint32, misses, cold *uint64) bool {
	base := o.base(line)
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

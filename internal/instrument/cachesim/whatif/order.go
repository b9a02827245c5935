package whatif

import (
	"cmp"
	"math/bits"
	"slices"

	"example.com/dodbench/internal/instrument/cachesim/heap"
	"example.com/dodbench/internal/instrument/cachesim/usage"
)

const (
	maxSearchPatterns = 24
	searchBudget      = 10_000_000 // spans looked at, from one starting order
	minOrderGain      = 0.02       // of the estimate
	// sizeWeight is what each line of a value's size adds, since fewer values then stay cached.
	sizeWeight = 0.1
)

// An orderSearch looks for the order of a struct's members in which a visit touches the
// fewest lines. That is only an estimate, since it knows nothing of what is still cached.
type orderSearch struct {
	*usage.Type
	line       uint32
	patterns   []pattern
	inSequence float64           // the share of visits that can use the last line of the value before
	offsets    []uint32          // by member, in the order that is being judged
	classes    map[uint32]uint32 // by size
	budget     int
}

// A pattern is the bytes that some share of the visits with a miss use.
type pattern struct {
	share float64
	spans []span
}

// A span is some bytes of a member.
type span struct {
	member   int
	from, to uint32
}

// Reordering returns the best order of a struct that it finds, and whether that beats the declared one.
func Reordering(t *usage.Type, line int) (c Change, gains bool) {
	s := &orderSearch{Type: t, line: uint32(line), classes: map[uint32]uint32{}}
	s.offsets = make([]uint32, len(t.Members))
	s.findPatterns()
	s.inSequence = float64(t.InSequence) / float64(max(t.Visited(func(usage.FieldSet) bool { return true }).All, 1))
	declared := indexes(len(t.Members))
	members := heat(t, len(t.Members), func(field int) int { return t.Fields[field].Member })
	// Start with the hot members first, and those of like heat packed without padding.
	rank := func(i int) int {
		isEmpty, h := t.Members[i].Type.Size == 0, members[i]
		return slices.Index([]bool{isEmpty, h >= oftenUsed, h >= everUsed, h > 0, true}, true)
	}
	order := slices.SortedStableFunc(slices.Values(declared), func(a, b int) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(t.Members[b].Type.Align, t.Members[a].Type.Align))
	})
	order, cost := s.improve(order)
	if other, otherCost := s.improve(declared); otherCost < cost*(1-minOrderGain) {
		order, cost = other, otherCost
	}
	return Change{Kind: Reorder, Type: t.Type, Members: order}, cost < s.cost(declared)*(1-minOrderGain)
}

func (s *orderSearch) findPatterns() {
	var sets []usage.FieldSet
	var total uint64
	for fields, visits := range s.Visits {
		if visits.Missed > 0 {
			sets, total = append(sets, fields), total+visits.Missed
		}
	}
	slices.SortFunc(sets, func(a, b usage.FieldSet) int {
		return cmp.Or(cmp.Compare(s.Visits[b].Missed, s.Visits[a].Missed), slices.Compare(a[:], b[:]))
	})
	for _, fields := range sets[:min(len(sets), maxSearchPatterns)] {
		p := pattern{share: float64(s.Visits[fields].Missed) / float64(total)}
		for i, f := range s.Fields {
			if from := f.Offset - s.Members[f.Member].Offset; fields.Has(i) {
				// A visit seldom uses all of a large array.
				p.spans = append(p.spans, span{f.Member, from, from + min(f.Type.Size, s.line)})
			}
		}
		s.patterns = append(s.patterns, p)
	}
}

// improve moves one member at a time for as long as that helps.
func (s *orderSearch) improve(order []int) (best []int, cost float64) {
	best, cost = order, s.cost(order)
	s.budget = searchBudget
	for improved := true; improved; {
		improved = false
		for from := range order {
			for to := 0; to < len(order) && s.budget > 0; to++ {
				trial := slices.Insert(slices.Delete(slices.Clone(best), from, from+1), to, best[from])
				if c := s.cost(trial); c < cost*(1-minOrderGain/10) {
					best, cost, improved = trial, c, true
				}
			}
		}
	}
	return best, cost
}

// cost returns the lines that a visit touches, as a mean over the places in a line where a value can start.
func (s *orderSearch) cost(order []int) float64 {
	var p packer
	for _, i := range order {
		s.offsets[i] = p.add(s.Members[i].Type.Size, s.Members[i].Type.Align)
	}
	s.budget -= len(order)
	stride, start := p.total(), uint32(0)
	if s.Holding() == heap.Object {
		stride, start = s.sizeClass(stride), heap.Header(stride, s.Pointers)
	}
	step := max(min(stride&-stride, s.line), s.line/8)
	var lines float64
	for start %= step; start < s.line; start += step {
		for _, pattern := range s.patterns {
			lines += pattern.share * float64(s.lines(pattern, start))
		}
	}
	lines *= float64(step) / float64(s.line)
	size := float64(stride) / float64(s.line)
	return s.inSequence*min(lines, size) + (1-s.inSequence)*lines + sizeWeight*size
}

func (s *orderSearch) sizeClass(size uint32) uint32 {
	if s.classes[size] == 0 {
		s.classes[size] = heap.SizeClass(size, s.Pointers)
	}
	return s.classes[size]
}

// lines counts those of a pattern, in a value that starts at some offset of a line.
func (s *orderSearch) lines(p pattern, start uint32) int {
	shift := bits.TrailingZeros32(s.line)
	var touched uint64 // lines that are 64 apart share a bit
	for _, span := range p.spans {
		at := start + s.offsets[span.member]
		touched |= 1<<((at+span.from)>>shift%64) | 1<<((at+span.to-1)>>shift%64)
	}
	s.budget -= len(p.spans)
	return bits.OnesCount64(touched)
}

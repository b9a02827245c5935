// Package visits sorts the visits of the records scenario, in the same way for
// every form that wants them in order.
package visits

import (
	"iter"
	"math/bits"

	"example.com/dodbench/scenarios"
)

// A Sorter needs no comparisons, because a tick visits no record twice: it marks
// each visited record in a bit set, and reads the set back in order.
type Sorter struct {
	visited []uint64
	amounts []float32 // by id, and stale unless visited
	sorted  []scenarios.RecordVisit
}

// NewSorter returns a sorter for visits to n records. It takes 12 bytes for each.
func NewSorter(n int) *Sorter {
	return &Sorter{make([]uint64, (n+63)/64), make([]float32, n), make([]scenarios.RecordVisit, n)}
}

// Sort returns the visits in order of id. The result is valid until the next call.
func (s *Sorter) Sort(visits []scenarios.RecordVisit) []scenarios.RecordVisit {
	visited, amounts, sorted := s.visited, s.amounts, s.sorted[:0]
	for _, v := range visits {
		visited[v.ID/64] |= 1 << (v.ID % 64)
		amounts[v.ID] = v.Amount
	}
	for w, word := range visited {
		for ; word != 0; word &= word - 1 {
			id := 64*w + bits.TrailingZeros64(word)
			sorted = append(sorted, scenarios.RecordVisit{ID: uint32(id), Amount: amounts[id]})
		}
	}
	clear(visited)
	return sorted
}

// PagesPerBlock makes a block of whole records as large as a small first cache.
const PagesPerBlock = 8

// A Block is the records from Lo up to Hi, and the visits to them.
type Block struct {
	Lo, Hi int
	Visits []scenarios.RecordVisit
}

// Blocks cuts all records, and the sorted visits to them, into blocks.
func Blocks(in *scenarios.Records, sorted []scenarios.RecordVisit) iter.Seq[Block] {
	const fieldsPerPage = 4096 / 4
	return func(yield func(Block) bool) {
		size, rest := PagesPerBlock*fieldsPerPage/in.Width, sorted
		for lo := 0; lo < in.N; lo += size {
			due := 0
			for due < len(rest) && int(rest[due].ID) < lo+size {
				due++
			}
			if !yield(Block{lo, min(lo+size, in.N), rest[:due]}) {
				return
			}
			rest = rest[due:]
		}
	}
}

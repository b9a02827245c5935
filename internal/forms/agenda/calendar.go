package agenda

import (
	"iter"
	"math/bits"

	"example.com/dodbench/scenarios"
)

// A Calendar has a page for each tick, and on it a bit for each courier whose job is due
// then. Reading the pages in turn gives the jobs in order, with no sorting.
type Calendar struct {
	words    []uint64 // page after page
	pageSize int      // in words
	jobs     [pages]uint32
	oldest   uint32 // no job is due earlier
}

// NewCalendar returns an empty calendar for the ids below n, at tick 0.
func NewCalendar(n int) *Calendar {
	pageSize := (n + 63) / 64
	return &Calendar{words: make([]uint64, pages*pageSize), pageSize: pageSize}
}

// Add enters the job of a courier that has none.
func (c *Calendar) Add(id, due uint32) {
	*c.word(id, due) |= 1 << (id % 64)
	c.jobs[due%pages]++
}

// Move takes a courier's job to another tick, which must not be in the past.
func (c *Calendar) Move(id, from, to uint32) {
	*c.word(id, from) &^= 1 << (id % 64)
	c.jobs[from%pages]--
	c.Add(id, to)
}

func (c *Calendar) word(id, due uint32) *uint64 {
	return &c.words[int(due%pages)*c.pageSize+int(id/64)]
}

// Open yields the ids of the jobs that are due by the horizon, most urgent first.
// The loop may move the job in hand beyond the horizon.
func (c *Calendar) Open(now, horizon uint32) iter.Seq[uint32] {
	for c.oldest != now && c.jobs[c.oldest%pages] == 0 {
		c.oldest++
	}
	return func(yield func(uint32) bool) {
		for due := c.oldest; scenarios.NoLater(due, horizon); due++ {
			if c.jobs[due%pages] == 0 {
				continue
			}
			for i, word := range c.words[int(due%pages)*c.pageSize:][:c.pageSize] {
				for ; word != 0; word &= word - 1 {
					if !yield(uint32(64*i + bits.TrailingZeros64(word))) {
						return
					}
				}
			}
		}
	}
}

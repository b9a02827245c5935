package model

import (
	"math/rand/v2"
	"testing"
)

func TestScatteredShare(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, c := range map[string]struct {
		next     func(i uint32) (site, addr uint32)
		min, max float64
	}{
		"forward":            {func(i uint32) (uint32, uint32) { return 0, 8 * i }, 0, 0.01},
		"backward":           {func(i uint32) (uint32, uint32) { return 0, 1<<30 - 64*i }, 0, 0.01},
		"long stride":        {func(i uint32) (uint32, uint32) { return 0, 6400 * i }, 0, 0.01},
		"96-byte records":    {func(i uint32) (uint32, uint32) { return 0, 96 * i }, 0, 0.06},
		"sites in any order": {func(i uint32) (uint32, uint32) { return random.Uint32N(8), 64 * i }, 0, 0.04},
		"columns, one site":  {func(i uint32) (uint32, uint32) { return 0, i%3<<24 + i/3*64 }, 0, 0.05},
		"random":             {func(uint32) (uint32, uint32) { return 0, 64 * random.Uint32N(1<<20) }, 0.99, 1},
		"random in 64 KiB":   {func(uint32) (uint32, uint32) { return 0, 64 * random.Uint32N(1<<10) }, 0.98, 1},
	} {
		var events []Event
		for i := range uint32(20000) {
			site, addr := c.next(i)
			events = append(events, NewEvent(8, site, addr))
		}
		m := New(Geometry{64, Level{32 << 10, 8}, Level{64 << 10, 8}, Level{128 << 10, 8}}, 8)
		m.Count(traceOf(events...))
		counts := m.Settle()
		if share := float64(counts.Scattered) / float64(counts.L1); share < c.min || share > c.max {
			t.Errorf("%s: %v of the misses are scattered", name, share)
		}
	}
}

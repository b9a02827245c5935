package scenarios_test

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"

	"example.com/dodbench/internal/suite/catalog"
)

// A form that allocates pays for it in bursts, when the collector runs. A sample
// that is shorter than the time between two collections would see none, and
// would see a heap that is still growing. So such a form is timed from the end of
// one collection to the end of a later one. The zero value waits for none.
type collections struct {
	world   catalog.World
	samples []metrics.Sample
	// patience bounds the ticks spent waiting for a collection. It is 0 if they
	// are too rare to matter.
	patience int
}

// warmUpWithGarbage runs some ticks, and learns how fast the form allocates.
// If that matters, it goes on until a collection ends.
func warmUpWithGarbage(world catalog.World, ticks, entities int) *collections {
	c := &collections{world: world, samples: []metrics.Sample{{Name: "/gc/cycles/total:gc-cycles"}}}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	world.Advance(ticks)
	runtime.ReadMemStats(&after)
	perTick := float64(after.TotalAlloc-before.TotalAlloc) / float64(ticks)
	if cycle := float64(before.NextGC-before.HeapAlloc) / perTick; cycle <= float64(max(256, (1<<25)/entities)) {
		c.patience = 16 + 4*int(cycle)
		c.finish()
	}
	return c
}

// finish runs ticks until a collection ends, and returns how many and for how long.
func (c *collections) finish() (ticks int, elapsed time.Duration) {
	if c.patience == 0 {
		return 0, 0
	}
	first, start := c.count(), time.Now()
	for ; ticks < c.patience && c.count() == first; ticks++ {
		c.world.Form.Tick()
	}
	return ticks, time.Since(start)
}

func (c *collections) count() uint64 {
	metrics.Read(c.samples)
	return c.samples[0].Value.Uint64()
}

// allocations returns how many objects have been allocated so far.
func allocations() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.Mallocs
}

// littering is a form that allocates some bytes on every tick.
type littering struct {
	bytes  int
	litter []byte
}

func (l *littering) Tick() { l.litter = make([]byte, l.bytes) }

func TestSamplesCoverWholeCollections(t *testing.T) {
	runtime.GC()
	c := warmUpWithGarbage(catalog.World{Form: &littering{bytes: 256 << 10}}, 2, 1)
	before := c.count()
	if ticks, _ := c.finish(); ticks == 0 || c.count() == before {
		t.Errorf("a form that allocates ran %d more ticks, and no collection ended", ticks)
	}
	if ticks, _ := warmUpWithGarbage(catalog.World{Form: &littering{}}, 2, 1<<20).finish(); ticks != 0 {
		t.Errorf("a form that does not allocate ran %d more ticks", ticks)
	}
}

package scenarios_test

import (
	"runtime"
	"runtime/metrics"
	"testing"

	"example.com/dodbench/internal/suite/catalog"
)

// warmUpWithGarbage runs some ticks, and learns how fast the form allocates. If that
// matters, it goes on until a collection ends: a heap that still grows is no steady state.
func warmUpWithGarbage(world catalog.World, ticks, entities int) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	world.Advance(ticks)
	runtime.ReadMemStats(&after)
	perTick := float64(after.TotalAlloc-before.TotalAlloc) / float64(ticks)
	cycle := float64(before.NextGC-before.HeapAlloc) / perTick
	if tooRare := cycle > float64(max(256, (1<<25)/entities)); tooRare {
		return
	}
	cycles := []metrics.Sample{{Name: "/gc/cycles/total:gc-cycles"}}
	count := func() uint64 { metrics.Read(cycles); return cycles[0].Value.Uint64() }
	for first, patience := count(), 16+4*int(cycle); patience > 0 && count() == first; patience-- {
		world.Form.Tick()
	}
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

func TestWarmUpWaitsForACollection(t *testing.T) {
	runtime.GC()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	warmUpWithGarbage(catalog.World{Form: &littering{bytes: 256 << 10}}, 2, 1)
	if runtime.ReadMemStats(&after); after.NumGC == before.NumGC {
		t.Error("a form that allocates was warmed up, and no collection ended")
	}
}

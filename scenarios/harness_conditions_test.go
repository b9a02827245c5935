package scenarios_test

import (
	"runtime"
	"testing"

	"example.com/dodbench/internal/instrument/frames"
	"example.com/dodbench/internal/suite/catalog"
)

// timeInFrames runs other work before each tick, and returns the ns of a tick alone.
// The benchmark's own timer runs on, so that -benchtime and the timer's turns count
// whole frames: stopping it would cost far more than a short tick, and stop the world.
func timeInFrames(b *testing.B, world catalog.World, mebibytes float64, bursts bool) float64 {
	work := frames.NewOtherWork(int(mebibytes * (1 << 20)))
	// The first tick of a turn follows the work of other processes too. It counts only if no
	// other tick does, or if it has its place in a cycle of bursts.
	first, later := frames.NewStopwatch(), frames.NewStopwatch()
	if bursts {
		first = later
	}
	watch := first
	if timer, ok := any(b).(turnTaker); ok {
		timer.ObserveTurns(func(timing bool, _ uint64) {
			if !timing {
				watch = first
			}
		})
	}
	ticker := world.Form
	for b.Loop() {
		work.Run()
		watch.Start()
		ticker.Tick()
		watch.Stop()
		watch = later
	}
	if later.Laps == 0 {
		return first.Mean()
	}
	return later.Mean()
}

// timeCollections returns the ns of a whole collection of the heap, marking and sweeping.
// On one thread that is its processor time, whatever the number of cores.
func timeCollections(b *testing.B) float64 {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for b.Loop() {
		runtime.GC()
	}
	return float64(b.Elapsed()) / float64(b.N)
}

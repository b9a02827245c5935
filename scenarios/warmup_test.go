package scenarios_test

import (
	"runtime"
	"testing"
	"time"

	"example.com/dodbench/internal/instrument/frames"
	"example.com/dodbench/internal/suite/catalog"
)

// firstTicks is how many ticks touch a form's memory and grow its buffers.
func firstTicks(entities int) int { return min(max(2, (1<<17)/entities), 256) }

// warmUp leads from the set-up to the speed that a form keeps. Unless timed is set, one
// thread runs a fixed number of ticks, so that an instrument that counts always starts at the same one.
func warmUp(world catalog.World, form catalog.Form, entities int, timed bool) {
	ticks := firstTicks(entities)
	switch {
	case form.Allocates == catalog.EveryTick:
		if timed {
			tickWhile(world, cachesAreFilling)
		}
		warmUpWithGarbage(world, ticks, entities)
	case timed:
		tickWhile(world, func(done int, spent time.Duration) bool { return done < ticks || cachesAreFilling(done, spent) })
	default:
		world.Advance(ticks)
	}
	if form.Parallel && runtime.GOMAXPROCS(0) > 1 {
		// The operating system takes some milliseconds to give new threads cores of their own.
		tickWhile(world, func(_ int, spent time.Duration) bool { return spent < 15*time.Millisecond })
	}
}

// cachesAreFilling allows for a last-level cache that takes many passes to adopt a working
// set, and for a form that touches little in a tick. Either can make early ticks three times as slow.
func cachesAreFilling(ticks int, spent time.Duration) bool {
	return spent < 2*time.Millisecond || ticks < 64 && spent < 20*time.Millisecond
}

func tickWhile(world catalog.World, more func(ticks int, spent time.Duration) bool) {
	for ticks, begun := 0, frames.Now(); more(ticks, frames.Now()-begun); ticks++ {
		world.Form.Tick()
	}
}

// counting is a form that counts its ticks.
type counting struct{ ticks int }

func (c *counting) Tick() { c.ticks++ }

func TestOnlyATimedWarmUpWaitsForTheCaches(t *testing.T) {
	var counted counting
	if warmUp(catalog.World{Form: &counted}, catalog.Form{}, 1<<20, false); counted.ticks != 2 {
		t.Errorf("%d ticks before counting, want 2", counted.ticks)
	}
	for _, form := range []catalog.Form{{}, {Allocates: catalog.EveryTick}} {
		var timed counting
		begun := frames.Now()
		warmUp(catalog.World{Form: &timed}, form, 1<<20, true)
		if spent := frames.Now() - begun; timed.ticks < 64 && spent < 20*time.Millisecond {
			t.Errorf("only %d ticks in %v before timing", timed.ticks, spent)
		}
	}
}

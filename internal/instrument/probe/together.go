package probe

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"example.com/dodbench/internal/instrument/frames"
)

// together times batches of work on several cores at once. Each core runs as
// many as fill the sample time, after two and then half as many to warm up: a
// last-level cache takes several passes to give up what it held before.
//
// Package pool does not serve here: it lets the caller take over a part whose
// worker is late, and these parts must really run side by side.
func together(cores int, sampleTime time.Duration, batch func(core int)) (batches int, elapsed time.Duration) {
	var arrived, count atomic.Int64
	meet := func(times int) {
		arrived.Add(1)
		for spins := 1; arrived.Load() < int64(times*cores); spins++ {
			if spins%(1<<16) == 0 {
				runtime.Gosched()
			}
		}
	}
	work := func(core int, mark func()) {
		batch(core)
		meet(1)
		mark()
		batch(core)
		mark()
		meet(2)
		for range count.Load() / 2 {
			batch(core)
		}
		meet(3)
		mark()
		for range count.Load() {
			batch(core)
		}
		meet(4)
		mark()
	}
	var others sync.WaitGroup
	for core := 1; core < cores; core++ {
		others.Go(func() { work(core, func() {}) })
	}
	marks := make([]time.Duration, 0, 4)
	work(0, func() {
		if marks = append(marks, frames.Now()); len(marks) == 2 {
			count.Store(int64(max(1, sampleTime/max(marks[1]-marks[0], time.Microsecond))))
		}
	})
	others.Wait()
	return int(count.Load()), max(1, marks[3]-marks[2])
}

// timeSteps returns how many steps each core took, and the ns of one.
func timeSteps(sampleTime time.Duration, cores, steps int, batch func(core int)) (int, float64) {
	batches, elapsed := together(cores, sampleTime, batch)
	return batches * steps, float64(elapsed) / float64(batches*steps)
}

package frames

import (
	"math"
	"time"
)

// A Stopwatch finds the mean of short stretches of time. It leaves out two things that would
// distort a ratio: the tens of nanoseconds that reading the clock takes, which count most in a
// short lap, and on Linux the time in which other programs had the core, which falls most in long ones.
type Stopwatch struct {
	Laps int

	clock        func() time.Duration
	thread       func() threadUse
	reading      float64 // in ns
	before       threadUse
	begun, total time.Duration
}

// A threadUse is what the calling thread has done so far.
type threadUse struct {
	id, waits, preemptions int
	onCore                 time.Duration
}

// NewStopwatch measures what a reading of the clock costs.
func NewStopwatch() *Stopwatch { return newStopwatch(now, threadUseNow) }

func newStopwatch(clock func() time.Duration, thread func() threadUse) *Stopwatch {
	// A batch is long enough for a coarse clock, and the fastest one met no interrupt.
	const batches, readings = 8, 256
	least := time.Duration(math.MaxInt64)
	for range batches {
		begun := clock()
		for range readings - 1 {
			clock()
		}
		least = min(least, clock()-begun)
	}
	return &Stopwatch{clock: clock, thread: thread, reading: float64(least) / readings}
}

// Start begins a lap.
func (s *Stopwatch) Start() {
	s.before = s.thread()
	s.clock() // brings the clock's own code and data back into the caches
	s.begun = s.clock()
}

// Stop ends the lap.
func (s *Stopwatch) Stop() {
	lap := s.clock() - s.begun
	// A thread that waited of its own accord, as for its workers, spent that time on the lap.
	after := s.thread()
	if after.id == s.before.id && after.waits == s.before.waits && after.preemptions > s.before.preemptions {
		lap = min(lap, after.onCore-s.before.onCore)
	}
	s.total += lap
	s.Laps++
}

// Mean returns the nanoseconds of a lap, which are at least 1. There must have been one.
func (s *Stopwatch) Mean() float64 { return max(1, float64(s.total)/float64(s.Laps)-s.reading) }

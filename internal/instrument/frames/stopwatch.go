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
	usage        func() usage
	reading      float64 // in ns
	before       usage
	begun, total time.Duration
}

// A usage is what this process has had so far. That of a thread would not do: once a
// thread has lost its core for long, the runtime moves its goroutine to another.
type usage struct {
	preemptions int
	onCores     time.Duration
}

// NewStopwatch measures what a reading of the clock costs.
func NewStopwatch() *Stopwatch { return newStopwatch(now, usageNow) }

func newStopwatch(clock func() time.Duration, used func() usage) *Stopwatch {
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
	return &Stopwatch{clock: clock, usage: used, reading: float64(least) / readings}
}

// Start begins a lap.
func (s *Stopwatch) Start() {
	s.before = s.usage()
	s.clock() // brings the clock's own code and data back into the caches
	s.begun = s.clock()
}

// Stop ends the lap.
func (s *Stopwatch) Stop() {
	lap := s.clock() - s.begun
	// Without a preemption, any time off the core is the lap's own, such as a wait for its workers.
	if after := s.usage(); after.preemptions > s.before.preemptions {
		lap = min(lap, after.onCores-s.before.onCores)
	}
	s.total += lap
	s.Laps++
}

// Mean returns the nanoseconds of a lap, which are at least 1. There must have been one.
func (s *Stopwatch) Mean() float64 { return max(1, float64(s.total)/float64(s.Laps)-s.reading) }

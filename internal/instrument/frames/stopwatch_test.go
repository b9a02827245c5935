package frames

import (
	"testing"
	"time"
)

func TestStopwatchLeavesOutTheClock(t *testing.T) {
	var at time.Duration
	s := newStopwatch(func() time.Duration { at += 40; return at }, func() usage { return usage{} })
	for _, tick := range []time.Duration{10, 30} {
		at += time.Millisecond // other work
		s.Start()
		at += tick
		s.Stop()
	}
	if got := s.Mean(); got != 20 {
		t.Errorf("ticks of 10 and 30 ns, on a clock that takes 40 ns to read, have a mean of %v", got)
	}
}

func TestStopwatchLeavesOutOtherPrograms(t *testing.T) {
	for after, want := range map[usage]float64{
		{onCores: 100, preemptions: 1}:  100,
		{onCores: 100}:                  900, // it waited of its own accord
		{onCores: 1500, preemptions: 1}: 900, // it used two cores
	} {
		var at time.Duration
		var use usage
		s := newStopwatch(func() time.Duration { return at }, func() usage { return use })
		s.Start()
		at, use = 900, after
		if s.Stop(); s.Mean() != want {
			t.Errorf("a lap of 900 ns with %+v counts as %v, want %v", after, s.Mean(), want)
		}
	}
}

package frames

import (
	"testing"
	"time"
)

func TestReadingTheClockAllocatesNothing(t *testing.T) {
	if n := testing.AllocsPerRun(100, func() { Now() }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestATickTooShortForTheClockIsHalfAStep(t *testing.T) {
	var elapsed time.Duration
	coarse := func() time.Duration { elapsed += 10; return elapsed.Truncate(100) }
	p := NewPass([]Stage{{Run: func() {}}}, time.Second, 20)
	p.clock, p.unseen = coarse, step(coarse)/2
	for range 20 {
		p.Tick()
	}
	if got := p.Metrics()[MedianUnit]; got != 50 {
		t.Errorf("the median is %v ns, want 50", got)
	}
}

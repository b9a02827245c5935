package probe

import (
	"fmt"
	"sync/atomic"
)

// A Sharing is two cores that each add to a counter of their own.
type Sharing struct {
	Apart  int // bytes between the counters
	Atomic bool
}

// Distances returns how far apart the counters are: in one line, in neighboring
// lines of 64 bytes, and beyond the 128 that some processors move together.
func Distances() []int { return []int{8, 64, 256} }

// Sharings returns the probes of false sharing.
func Sharings() []Sharing {
	var all []Sharing
	for _, apart := range Distances() {
		all = append(all, Sharing{apart, false}, Sharing{apart, true})
	}
	return all
}

// Name returns the name of the probe's benchmark.
func (s Sharing) Name() string {
	return fmt.Sprintf("BenchmarkSharing/atomic=%t/apart=%d", s.Atomic, s.Apart)
}

//go:noinline
func add(counter *uint64, steps int) {
	for range steps {
		*counter++
	}
}

func addAtomically(counter *uint64, steps int) {
	for range steps {
		atomic.AddUint64(counter, 1)
	}
}

func (p *Prober) sharing(s Sharing) (int, float64) {
	const steps = 1 << 12
	count := add
	if s.Atomic {
		count = addAtomically
	}
	return timeSteps(p.plan.SampleTime, 2, steps, func(core int) { count(&p.words[core*s.Apart/8], steps) })
}

package scenarios_test

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"os"
	"testing"

	"example.com/dodbench/internal/instrument/counters"
	"example.com/dodbench/internal/instrument/profiler"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/internal/suite/catalog"
)

var (
	countersFlag     = flag.String(suite.CountersFlag, "", "on Linux, count the `hardware` or the software events of the timed ticks")
	cpuProfileFlag   = flag.String(suite.CPUProfileFlag, "", "in place of timing, write a CPU profile of the ticks to this `file`")
	allocProfileFlag = flag.String(suite.AllocProfileFlag, "", "with a CPU profile, write every allocation of a few more ticks to this `file`")
)

// startCounters returns the function that stops them and reports their counts.
// Counting takes no interrupts and runs no code, so it shares a pass with the clock.
func startCounters(b *testing.B, kind string) (stop func()) {
	if kind == "" {
		return func() {}
	}
	events := map[string][]counters.Event{"hardware": counters.Hardware(), "software": counters.Software()}[kind]
	if events == nil {
		b.Fatalf("-%s is %q; it must be hardware or software", suite.CountersFlag, kind)
	}
	for _, event := range events {
		declareUnits(event.Unit)
	}
	set, err := counters.Open(events)
	if err != nil {
		b.Fatalf("no %s counters: %v", kind, err)
	}
	b.Cleanup(set.Close)
	// Under the timer, the ticks that bring the caches back after another's turn are not counted.
	var counted uint64
	observe := func(timing bool, ticks uint64) {
		if counted += ticks; timing {
			err = errors.Join(err, set.Start())
		} else {
			err = errors.Join(err, set.Pause())
		}
	}
	if timer, ok := any(b).(turnTaker); !ok || !timer.ObserveTurns(observe) {
		observe(true, 0)
	}
	return func() {
		ticks := cmp.Or(counted, uint64(b.N))
		totals, stopErr := set.Stop()
		if err := errors.Join(err, stopErr); err != nil {
			b.Fatal(err)
		}
		for unit, total := range totals {
			b.ReportMetric(total/float64(ticks), unit)
		}
	}
}

// recordProfiles takes the place of the timed loop. Unlike go test's own
// profiles, these can tell the ticks from the set-up.
func recordProfiles(b *testing.B, world catalog.World) {
	var cpu, allocations bytes.Buffer
	err := profiler.CPU(&cpu, func() {
		for b.Loop() {
			world.Form.Tick()
		}
	})
	err = errors.Join(err, os.WriteFile(*cpuProfileFlag, cpu.Bytes(), 0o666))
	if *allocProfileFlag != "" {
		err = errors.Join(err, profiler.Allocations(&allocations, func() { world.Advance(suite.AllocProfileTicks) }))
		err = errors.Join(err, os.WriteFile(*allocProfileFlag, allocations.Bytes(), 0o666))
	}
	if err != nil {
		b.Fatal(err)
	}
}

package counters

import (
	"errors"
	"runtime"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sys/unix"
)

// freshPages returns a function that causes one page fault for each of some pages.
func freshPages(t *testing.T, pages int) func() {
	t.Helper()
	size := unix.Getpagesize()
	memory, err := unix.Mmap(-1, 0, pages*size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		t.Fatal(err)
	}
	_ = unix.Madvise(memory, unix.MADV_NOHUGEPAGE) // fails only where there are none
	t.Cleanup(func() { _ = unix.Munmap(memory) })
	return func() {
		for page := range pages {
			memory[page*size] = 1
		}
	}
}

func TestCountsEveryThreadOnlyInTheRegion(t *testing.T) {
	const pages, workers = 4000, 12
	absent := Event{"absent/op", software, 1 << 20}
	set, err := Open(append(Software(), absent))
	if err != nil {
		t.Skip("no software events: ", err)
	}
	defer set.Close()
	var touches []func()
	for range workers {
		touches = append(touches, freshPages(t, pages))
	}
	freshPages(t, 2*pages)()
	if err := set.Start(); err != nil {
		t.Fatal(err)
	}
	// Each holds a thread until all have one, so some threads are old and some new.
	// The threads then end, and their counts must outlive them.
	var locked, done sync.WaitGroup
	locked.Add(workers)
	for _, touch := range touches {
		done.Go(func() {
			runtime.LockOSThread()
			locked.Done()
			locked.Wait()
			touch()
		})
	}
	done.Wait()
	totals, err := set.Stop()
	// Starting a thread faults too, and more so under the race detector.
	if faults := totals["page-faults/op"]; err != nil || faults < workers*pages || faults >= (workers+1)*pages || totals["task-ns/op"] <= 0 || len(totals) != 2 {
		t.Errorf("got %v (%v), want %d page faults, some time and nothing else", totals, err, workers*pages)
	}
	if _, err := Open([]Event{absent}); err == nil || !strings.Contains(err.Error(), "exposes none") {
		t.Errorf("opening only an absent event gave %v", err)
	}
}

func TestSlicesAddUpAndPausesAreLeftOut(t *testing.T) {
	const pages, turns = 20, 200
	set, err := Open(Software())
	if err != nil {
		t.Skip("no software events: ", err)
	}
	defer set.Close()
	turn := func(work func()) {
		started := set.Start()
		work()
		if err := errors.Join(started, set.Pause()); err != nil {
			t.Fatal(err)
		}
	}
	for range turns {
		turn(freshPages(t, pages))
		freshPages(t, pages)()
	}
	totals, err := set.Stop()
	if faults := totals["page-faults/op"]; err != nil || faults < turns*pages || faults > 1.5*turns*pages {
		t.Errorf("got %v (%v), want %d page faults", totals, err, turns*pages)
	}
	if allocs := testing.AllocsPerRun(10, func() { turn(func() {}) }); allocs != 0 {
		t.Errorf("a turn allocates %v times", allocs)
	}
}

func TestEventsAreTheKernels(t *testing.T) {
	want := []Event{
		{UnitCycles, unix.PERF_TYPE_HARDWARE, unix.PERF_COUNT_HW_CPU_CYCLES},
		{UnitInstructions, unix.PERF_TYPE_HARDWARE, unix.PERF_COUNT_HW_INSTRUCTIONS},
		{UnitL1, unix.PERF_TYPE_HW_CACHE, unix.PERF_COUNT_HW_CACHE_L1D | unix.PERF_COUNT_HW_CACHE_OP_READ<<8 | unix.PERF_COUNT_HW_CACHE_RESULT_MISS<<16},
		{UnitLL, unix.PERF_TYPE_HARDWARE, unix.PERF_COUNT_HW_CACHE_MISSES},
		{UnitBranchMisses, unix.PERF_TYPE_HARDWARE, unix.PERF_COUNT_HW_BRANCH_MISSES},
	}
	for i, event := range Hardware() {
		if event != want[i] {
			t.Errorf("got %v, want %v", event, want[i])
		}
	}
}

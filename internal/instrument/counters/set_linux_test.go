package counters

import (
	"errors"
	"runtime"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sys/unix"
)

const noSuchEvent = 1 << 20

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
	absent := Event{"absent/op", software, noSuchEvent}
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

// allowedCPUs returns the two or more that this thread may use, and a function that moves it to one.
func allowedCPUs(t *testing.T) (cpus []int, moveTo func(cpu int)) {
	t.Helper()
	runtime.LockOSThread() // never unlocked, so the thread ends with the test
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil || allowed.Count() < 2 {
		t.Skip("needs two CPUs: ", err)
	}
	for cpu := 0; len(cpus) < allowed.Count(); cpu++ {
		if allowed.IsSet(cpu) {
			cpus = append(cpus, cpu)
		}
	}
	return cpus, func(cpu int) {
		var only unix.CPUSet
		only.Set(cpu)
		if err := unix.SchedSetaffinity(0, &only); err != nil {
			t.Fatal(err)
		}
	}
}

// A software event that is bound to a CPU sees a thread only there, as the PMU of a kind of core does.
func TestKindsOfCoreAreAddedAndNeverScaled(t *testing.T) {
	const pages = 4000
	cpus, moveTo := allowedCPUs(t)
	everywhere := Event{"everywhere", software, pageFaults}
	notOnSecond := Event{"not on the second", software, pageFaults}
	set, err := open([]Event{everywhere, notOnSecond}, func(e Event) (all []source) {
		for _, cpu := range cpus {
			if e == notOnSecond && cpu == cpus[1] {
				all = append(all, source{software, noSuchEvent, cpu})
			} else {
				all = append(all, source{software, pageFaults, cpu})
			}
		}
		return all
	})
	if err != nil {
		t.Skip("no software events: ", err)
	}
	defer set.Close()
	onFirst, onSecond := freshPages(t, pages), freshPages(t, 2*pages)
	moveTo(cpus[0])
	if err := set.Start(); err != nil {
		t.Fatal(err)
	}
	onFirst()
	moveTo(cpus[1])
	onSecond()
	totals, err := set.Stop()
	if faults := totals[everywhere.Unit]; err != nil || faults < 3*pages || faults > 3.5*pages || len(totals) != 1 {
		t.Errorf("got %v (%v), want %d faults everywhere and the other count refused", totals, err, 3*pages)
	}
}

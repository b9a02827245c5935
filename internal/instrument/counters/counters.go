// Package counters reads the processor's own event counters around a region of
// this process, on Linux.
//
// Goroutines move between threads, and a parallel form uses several, so every
// thread is counted: those that exist, and those that they start. The kernel's
// work is left out, which is also what lets an ordinary user count.
package counters

import "slices"

// An Event is something to count.
type Event struct {
	Unit   string // in Go benchmark text
	kind   uint32
	config uint64
}

// The units of the hardware events. All are better when lower.
const (
	UnitCycles       = "hw-cycles/op"
	UnitInstructions = "hw-instructions/op"
	UnitL1           = "hw-L1-misses/op"
	UnitLL           = "hw-LL-misses/op"
	UnitBranchMisses = "hw-branch-misses/op"
)

// The kinds of event in linux/perf_event.h.
const hardware, software, cache = 0, 1, 3

// Hardware returns the events of the processor.
func Hardware() []Event {
	const l1DataReadMisses = 1 << 16
	return []Event{
		{UnitCycles, hardware, 0},
		{UnitInstructions, hardware, 1},
		{UnitL1, cache, l1DataReadMisses},
		{UnitLL, hardware, 3},
		{UnitBranchMisses, hardware, 5},
	}
}

// Software returns events that the kernel counts itself. They take the same path,
// and exist in virtual machines too.
func Software() []Event {
	return []Event{{"task-ns/op", software, 1}, {"page-faults/op", software, 2}}
}

// IsUnit reports whether a unit is that of an event.
func IsUnit(unit string) bool {
	return slices.ContainsFunc(append(Hardware(), Software()...), func(e Event) bool { return e.Unit == unit })
}

// Available returns nil, or why there are no hardware counters and how to get them.
func Available() error {
	set, err := Open(Hardware())
	if err == nil {
		set.Close()
	}
	return err
}

// A reading is one counter of one thread and its children.
type reading struct {
	count   uint64
	enabled uint64 // ns for which the threads ran
	running uint64 // ns of those for which the event had a counter
}

// estimate adds up threads. With more events than counters the kernel lets them
// take turns, and each is scaled to the whole time. It reports false if an event
// had no turn for much of that time, so that nothing is known of it.
func estimate(threads []reading) (total float64, ok bool) {
	var enabled, unseen uint64
	for _, r := range threads {
		if enabled += r.enabled; r.running == 0 {
			unseen += r.enabled
		} else {
			total += float64(r.count) * float64(r.enabled) / float64(r.running)
		}
	}
	return total, enabled > 0 && unseen <= enabled/50
}

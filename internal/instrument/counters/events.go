package counters

import (
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"
)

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
	UnitL2           = "hw-L2-misses/op"
	UnitLL           = "hw-LL-misses/op"
	UnitLLReads      = "hw-LL-read-misses/op"
	UnitBranchMisses = "hw-branch-misses/op"
	// UnitUnnamedLevel is Linux's cache-misses where that is not known to be L2 or the last level.
	UnitUnnamedLevel = "hw-cache-misses/op"
)

// The kinds of event in linux/perf_event.h, and the events of each kind.
const (
	hardware, software, cache = 0, 1, 3

	cycles, instructions, cacheMisses, branchMisses = 0, 1, 3, 5
	taskClock, pageFaults                           = 1, 2
	l1Data, lastLevel, readMisses                   = 0, 2, 1 << 16
)

// Hardware returns the events of this processor.
func Hardware() []Event { return hardwareOf(runtime.GOARCH, vendor(os.DirFS("/"))) }

func hardwareOf(arch, vendor string) []Event {
	events := []Event{
		{UnitCycles, hardware, cycles},
		{UnitInstructions, hardware, instructions},
		{UnitBranchMisses, hardware, branchMisses},
		// The level is L1 everywhere, but on many processors writes and prefetches count too.
		{UnitL1, cache, l1Data | readMisses},
	}
	if arch == "arm64" {
		// Only here is this event safe to ask for: on AMD before Zen it is L2.
		return append(events, Event{UnitLLReads, cache, lastLevel | readMisses})
	}
	if unit := CacheMissUnit(vendor); unit != UnitUnnamedLevel {
		return append(events, Event{unit, hardware, cacheMisses})
	}
	return events
}

// CacheMissUnit returns the unit of what Linux's cache-misses counts on a
// processor, given its name or its vendor's.
func CacheMissUnit(processor string) string {
	switch name := strings.ToLower(processor); {
	case strings.Contains(name, "intel"):
		return UnitLL
	case strings.Contains(name, "amd"):
		return UnitL2 // the L3 cache has counters of its own, which cannot follow a thread
	}
	return UnitUnnamedLevel
}

// vendor returns that of an x86 processor under Linux, such as "GenuineIntel", or "".
func vendor(root fs.FS) string {
	info, _ := fs.ReadFile(root, "proc/cpuinfo")
	for line := range strings.Lines(string(info)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "vendor_id" {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

// Software returns events that the kernel counts itself. They take the same path,
// and exist in virtual machines too.
func Software() []Event {
	return []Event{{"task-ns/op", software, taskClock}, {"page-faults/op", software, pageFaults}}
}

// IsUnit reports whether a unit is that of an event, on any machine.
func IsUnit(unit string) bool {
	isSoftware := slices.ContainsFunc(Software(), func(e Event) bool { return e.Unit == unit })
	return isSoftware || strings.HasPrefix(unit, "hw-")
}

package counters

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"syscall"
)

// A Set counts some events in all threads of this process.
type Set struct {
	tallies []*tally
}

// A tally is the open counters of one event.
type tally struct {
	unit       string
	leastShare float64
	files      [][]int // by thread, and then by PMU
}

var (
	errThreadsChanged = errors.New("threads kept starting and ending while the counters were opened")
	errNone           = errors.New("this machine exposes none, like most virtual machines; " +
		"use real hardware, or a virtual machine with a virtual PMU")
	errOldKernel = errors.New("this kernel cannot open them for each kind of core; on Arm, that takes Linux 6.6")
	errForbidden = errors.New("the kernel does not allow them; " +
		"'sysctl kernel.perf_event_paranoid=2' does, and a container also needs CAP_PERFMON")
)

// Available returns the units of the hardware events that this machine has, or
// why it has none and how to get them.
func Available() (units []string, err error) {
	s, err := Open(Hardware())
	if err != nil {
		return nil, err
	}
	defer s.Close()
	for _, t := range s.tallies {
		units = append(units, t.unit)
	}
	return units, nil
}

// Open prepares those of the events that this machine has, and fails if it has
// none. The caller closes the result.
func Open(events []Event) (*Set, error) {
	pmus := corePMUs(os.DirFS("/"))
	s, err := open(events, func(e Event) []source { return e.sources(pmus) })
	if errors.Is(err, errNone) && len(pmus) > 1 {
		// If the events exist, it was the naming of a PMU that the kernel refused.
		if unnamed, err := open(events, func(e Event) []source { return e.sources(nil) }); err == nil {
			unnamed.Close()
			return nil, errOldKernel
		}
	}
	return s, err
}

func open(events []Event, sources func(Event) []source) (s *Set, err error) {
	// A thread that starts meanwhile may or may not inherit a counter, and would
	// be counted twice or never. Starting over settles it.
	for range 20 {
		s = &Set{}
		if err = s.add(events, sources); err == nil {
			return s, nil
		}
		if s.Close(); !errors.Is(err, errThreadsChanged) {
			break
		}
	}
	return nil, err
}

func (s *Set) add(events []Event, sourcesOf func(Event) []source) error {
	before, err := threads()
	if err != nil {
		return err
	}
	var refusal error
	for _, event := range events {
		t := &tally{event.Unit, leastUniformShare, make([][]int, len(before))}
		sources := sourcesOf(event)
		if len(sources) > 1 {
			t.leastShare = leastHybridShare
		}
		s.tallies = append(s.tallies, t)
		for _, source := range sources {
			for i, thread := range before {
				fd, err := source.open(thread)
				// A PMU that lacks the event says so at once. x86 may call it invalid.
				if i == 0 && (isAbsent(err) || errors.Is(err, syscall.EINVAL)) {
					refusal = cmp.Or(refusal, err)
					break
				}
				if err != nil {
					return explain(err)
				}
				t.files[i] = append(t.files[i], fd)
			}
		}
	}
	s.tallies = slices.DeleteFunc(s.tallies, func(t *tally) bool { return t.files[0] == nil })
	if len(s.tallies) == 0 {
		return explain(refusal)
	}
	if after, err := threads(); err != nil || !slices.Equal(before, after) {
		return cmp.Or(err, errThreadsChanged)
	}
	return nil
}

// isAbsent reports whether an error says that a PMU has no such event, or that there is no PMU.
func isAbsent(err error) bool {
	return slices.Contains([]error{syscall.ENOENT, syscall.EOPNOTSUPP, syscall.ENODEV, syscall.ENOSYS}, err)
}

func explain(err error) error {
	switch {
	case errors.Is(err, syscall.ESRCH):
		return errThreadsChanged
	case errors.Is(err, os.ErrPermission):
		return errForbidden
	case isAbsent(err):
		return errNone
	}
	return fmt.Errorf("perf_event_open: %w", err)
}

func threads() ([]int, error) {
	entries, err := os.ReadDir("/proc/self/task")
	ids := make([]int, len(entries))
	for i, e := range entries {
		ids[i], _ = strconv.Atoi(e.Name()) // the kernel names them by number
	}
	return ids, err
}

// Start begins to count, or resumes. It never resets a count.
func (s *Set) Start() error { return s.control(enable) }

// Pause suspends counting until the next Start. It reads and allocates nothing.
// Like Start, it makes a system call for each event, thread and kind of core.
func (s *Set) Pause() error { return s.control(disable) }

// Stop pauses, and returns all that was counted since Open, by unit. An event
// that had a counter for too small a share of the time is left out.
func (s *Set) Stop() (map[string]float64, error) {
	if err := s.Pause(); err != nil {
		return nil, err
	}
	totals := map[string]float64{}
	for _, t := range s.tallies {
		readings := make([][]reading, len(t.files))
		for thread, files := range t.files {
			for _, fd := range files {
				r, err := read(fd)
				if err != nil {
					return nil, fmt.Errorf("reading the counter of %s: %w", t.unit, err)
				}
				readings[thread] = append(readings[thread], r)
			}
		}
		if total, ok := estimate(readings, t.leastShare); ok {
			totals[t.unit] = total
		}
	}
	return totals, nil
}

// control keeps one order, so that every counter is on for about as long, and
// those of one thread and event at nearly the same moments.
func (s *Set) control(request uintptr) error {
	for _, t := range s.tallies {
		for _, files := range t.files {
			for _, fd := range files {
				if err := ioctl(fd, request); err != nil {
					return fmt.Errorf("switching the counter of %s: %w", t.unit, err)
				}
			}
		}
	}
	return nil
}

// Close releases the counters.
func (s *Set) Close() {
	for _, t := range s.tallies {
		for _, fd := range slices.Concat(t.files...) {
			_ = syscall.Close(fd) // nothing was written
		}
	}
	s.tallies = nil
}

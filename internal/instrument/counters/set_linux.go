package counters

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"syscall"
)

// A Set counts some events in all threads of this process.
type Set struct {
	files map[Event][]int // one for each thread
}

var errThreadsChanged = errors.New("threads kept starting and ending while the counters were opened")

// Open prepares those of the events that this machine has, and fails if it has
// none. The caller closes the result.
func Open(events []Event) (s *Set, err error) {
	// A thread that starts meanwhile may or may not inherit a counter, and would
	// be counted twice or never. Starting over settles it.
	for range 20 {
		s = &Set{files: map[Event][]int{}}
		if err = s.open(events); err == nil {
			return s, nil
		}
		if s.Close(); !errors.Is(err, errThreadsChanged) {
			break
		}
	}
	return nil, err
}

func (s *Set) open(events []Event) error {
	before, err := threads()
	if err != nil {
		return err
	}
	var refusal error
	for _, event := range events {
		for _, thread := range before {
			fd, err := event.open(thread)
			if errors.Is(err, syscall.ESRCH) {
				return errThreadsChanged
			}
			if err != nil && s.files[event] != nil {
				return explain(err)
			}
			if err != nil {
				refusal = cmp.Or(refusal, err)
				break
			}
			s.files[event] = append(s.files[event], fd)
		}
	}
	if len(s.files) == 0 {
		return explain(refusal)
	}
	if after, err := threads(); err != nil || !slices.Equal(before, after) {
		return cmp.Or(err, errThreadsChanged)
	}
	return nil
}

func explain(err error) error {
	switch {
	case errors.Is(err, syscall.ENOENT), errors.Is(err, syscall.EOPNOTSUPP), errors.Is(err, syscall.ENODEV), errors.Is(err, syscall.ENOSYS):
		return errors.New("this machine exposes none, like most virtual machines; use real hardware, or a virtual machine with a virtual PMU")
	case errors.Is(err, os.ErrPermission):
		return errors.New("the kernel does not allow them; 'sysctl kernel.perf_event_paranoid=2' does, and a container also needs CAP_PERFMON")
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
func (s *Set) Pause() error { return s.control(disable) }

// Stop pauses, and returns all that was counted since Open, by unit. An event
// that cannot be estimated is left out.
func (s *Set) Stop() (map[string]float64, error) {
	if err := s.Pause(); err != nil {
		return nil, err
	}
	totals := map[string]float64{}
	for event, files := range s.files {
		readings := make([]reading, len(files))
		for i, fd := range files {
			var data [24]byte
			if _, err := syscall.Read(fd, data[:]); err != nil {
				return nil, fmt.Errorf("reading the counter of %s: %w", event.Unit, err)
			}
			word := binary.NativeEndian.Uint64
			readings[i] = reading{word(data[0:]), word(data[8:]), word(data[16:])}
		}
		if total, ok := estimate(readings); ok {
			totals[event.Unit] = total
		}
	}
	return totals, nil
}

func (s *Set) control(request uintptr) error {
	for event, files := range s.files {
		for _, fd := range files {
			if err := ioctl(fd, request); err != nil {
				return fmt.Errorf("switching the counter of %s: %w", event.Unit, err)
			}
		}
	}
	return nil
}

// Close releases the counters.
func (s *Set) Close() {
	for _, files := range s.files {
		for _, fd := range files {
			_ = syscall.Close(fd) // nothing was written
		}
	}
	clear(s.files)
}

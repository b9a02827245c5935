package profiler

import (
	"syscall"
	"time"
	"unsafe"
)

// period is no round number, so that it keeps step with nothing.
const period = 251 * time.Microsecond

// A sigevent is the kernel's struct of that name, and at least as large.
type sigevent struct {
	_                      uintptr
	signal, notify, thread int32
	_                      [12]int32
}

// sampleOften sends the profiler's signal to this thread from a precise timer.
// The runtime's own timers fire only on the kernel's tick, often 250 times a
// second. If the kernel refuses, theirs are the only samples.
func sampleOften() (stop func()) {
	const toThread, monotonic = 4, 1 // SIGEV_THREAD_ID, CLOCK_MONOTONIC
	event := sigevent{signal: int32(syscall.SIGPROF), notify: toThread, thread: int32(syscall.Gettid())}
	var timer int32
	if _, _, errno := syscall.Syscall(syscall.SYS_TIMER_CREATE, monotonic, uintptr(unsafe.Pointer(&event)), uintptr(unsafe.Pointer(&timer))); errno != 0 {
		return func() {}
	}
	every := syscall.NsecToTimespec(int64(period))
	_, _, _ = syscall.Syscall6(syscall.SYS_TIMER_SETTIME, uintptr(timer), 0, uintptr(unsafe.Pointer(&[2]syscall.Timespec{every, every})), 0, 0, 0)
	return func() { _, _, _ = syscall.Syscall(syscall.SYS_TIMER_DELETE, uintptr(timer), 0, 0) }
}

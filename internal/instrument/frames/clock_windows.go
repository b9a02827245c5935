package frames

import (
	"syscall"
	"time"
	"unsafe"
)

var (
	kernel32        = syscall.NewLazyDLL("kernel32.dll") // which Go loads only from the system's folder
	counter         = kernel32.NewProc("QueryPerformanceCounter")
	countsPerSecond = query(kernel32.NewProc("QueryPerformanceFrequency"))
)

func query(proc *syscall.LazyProc) (reading int64) {
	_, _, _ = syscall.SyscallN(proc.Addr(), uintptr(unsafe.Pointer(&reading))) // it cannot fail
	return reading
}

// now reads the performance counter: on Windows, package time moves in steps
// that are longer than most ticks.
func now() time.Duration {
	counts := query(counter)
	return time.Duration(counts/countsPerSecond)*time.Second + time.Duration(counts%countsPerSecond*1e9/countsPerSecond)
}

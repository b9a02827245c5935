package frames

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32        = windows.NewLazySystemDLL("kernel32.dll")
	counter         = kernel32.NewProc("QueryPerformanceCounter")
	countsPerSecond = query(kernel32.NewProc("QueryPerformanceFrequency"))
)

// reading is not a local variable, which would be allocated on every call.
var reading int64

func query(proc *windows.LazyProc) int64 {
	_, _, _ = syscall.SyscallN(proc.Addr(), uintptr(unsafe.Pointer(&reading))) // it cannot fail
	return reading
}

// now reads the performance counter: on Windows, package time moves in steps
// that are longer than most ticks.
func now() time.Duration {
	counts := query(counter)
	return time.Duration(counts/countsPerSecond)*time.Second + time.Duration(counts%countsPerSecond*1e9/countsPerSecond)
}

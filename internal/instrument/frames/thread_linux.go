package frames

import (
	"syscall"
	"time"
	"unsafe"
)

// threadUseNow returns the zero value, but for the id, if the kernel refuses.
func threadUseNow() threadUse {
	const thisThread, threadClock = 1, 3 // RUSAGE_THREAD, CLOCK_THREAD_CPUTIME_ID
	var usage syscall.Rusage
	var onCore syscall.Timespec
	_ = syscall.Getrusage(thisThread, &usage)
	_, _, _ = syscall.RawSyscall(syscall.SYS_CLOCK_GETTIME, threadClock, uintptr(unsafe.Pointer(&onCore)), 0)
	return threadUse{syscall.Gettid(), int(usage.Nvcsw), int(usage.Nivcsw), time.Duration(onCore.Nano())}
}

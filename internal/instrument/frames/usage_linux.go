package frames

import (
	"syscall"
	"time"
)

func usageNow() usage {
	var u syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &u) // if the kernel refuses, no preemption is known
	return usage{int(u.Nivcsw), time.Duration(u.Utime.Nano() + u.Stime.Nano())}
}

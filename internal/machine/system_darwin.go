package machine

import "golang.org/x/sys/unix"

// memory takes half to be free: macOS keeps little truly free, and gives up its
// file cache on demand.
func memory() (total, free uint64) {
	total, _ = unix.SysctlUint64("hw.memsize")
	return total, total / 2
}

// systemCaches describes the performance cores of Apple silicon, where the
// benchmarks run. The keys without a level describe the efficiency cores.
func systemCaches() Caches {
	l1, _ := unix.SysctlUint32("hw.perflevel0.l1dcachesize")
	l2, _ := unix.SysctlUint32("hw.perflevel0.l2cachesize")
	return Caches{L1: int(l1), L2: int(l2)}
}

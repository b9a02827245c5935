package counters

import (
	"syscall"
	"unsafe"
)

// The kernel is called here, and not through golang.org/x/sys/unix, so that the
// benchmarks build with no module to download. The numbers are those of linux/perf_event.h.
const (
	enable, disable = 0x2400, 0x2401

	startDisabled, inherit, excludeKernel, excludeHypervisor = 1 << 0, 1 << 1, 1 << 5, 1 << 6
	timeEnabled, timeRunning                                 = 1 << 0, 1 << 1
	closeOnExec                                              = 1 << 3
)

// attributes is the first version of struct perf_event_attr.
type attributes struct {
	kind, size        uint32
	config            uint64
	_                 [2]uint64
	readFormat, flags uint64
	_                 [2]uint64
}

func (e Event) open(thread int) (fd int, err error) {
	attr := attributes{
		kind: e.kind, size: uint32(unsafe.Sizeof(attributes{})), config: e.config,
		readFormat: timeEnabled | timeRunning, flags: startDisabled | inherit | excludeKernel | excludeHypervisor,
	}
	const anyCPU, noGroup = ^uintptr(0), ^uintptr(0)
	file, _, errno := syscall.Syscall6(syscall.SYS_PERF_EVENT_OPEN, uintptr(unsafe.Pointer(&attr)), uintptr(thread), anyCPU, noGroup, closeOnExec, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(file), nil
}

func ioctl(fd int, request uintptr) error {
	if _, _, errno := syscall.Syscall(syscall.SYS_IOCTL, uintptr(fd), request, 0); errno != 0 {
		return errno
	}
	return nil
}

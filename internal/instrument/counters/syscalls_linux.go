package counters

import (
	"encoding/binary"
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

	anyCPU   = -1
	pmuShift = 32 // the upper half of a config names the PMU
)

// attributes is the first version of struct perf_event_attr.
type attributes struct {
	kind, size        uint32
	config            uint64
	_                 [2]uint64
	readFormat, flags uint64
	_                 [2]uint64
}

func (s source) open(thread int) (fd int, err error) {
	attr := attributes{
		kind: s.kind, size: uint32(unsafe.Sizeof(attributes{})), config: s.config,
		readFormat: timeEnabled | timeRunning, flags: startDisabled | inherit | excludeKernel | excludeHypervisor,
	}
	const noGroup = ^uintptr(0)
	file, _, errno := syscall.Syscall6(syscall.SYS_PERF_EVENT_OPEN,
		uintptr(unsafe.Pointer(&attr)), uintptr(thread), uintptr(s.cpu), noGroup, closeOnExec, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(file), nil
}

func read(fd int) (reading, error) {
	var data [24]byte
	_, err := syscall.Read(fd, data[:])
	word := binary.NativeEndian.Uint64
	return reading{word(data[0:]), word(data[8:]), word(data[16:])}, err
}

// ioctl bypasses the scheduler, whose instructions would be counted.
func ioctl(fd int, request uintptr) error {
	if _, _, errno := syscall.RawSyscall(syscall.SYS_IOCTL, uintptr(fd), request, 0); errno != 0 {
		return errno
	}
	return nil
}

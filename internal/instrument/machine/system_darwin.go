package machine

import (
	"encoding/binary"

	"golang.org/x/sys/unix"
)

// sysctlNumber reads both widths: some names have 4 bytes, and some 8.
func sysctlNumber(name string) uint64 {
	var wide [8]byte
	data, _ := unix.SysctlRaw(name)
	copy(wide[:], data)
	return binary.LittleEndian.Uint64(wide[:])
}

func memory() (total, free uint64) { return sysctl(sysctlNumber).memory() }

func systemProcessor() processor {
	name, _ := unix.Sysctl("machdep.cpu.brand_string")
	return sysctl(sysctlNumber).processor(name)
}

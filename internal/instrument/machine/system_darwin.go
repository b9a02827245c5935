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

// sysctlText returns "" for a name that this system lacks.
func sysctlText(name string) string {
	text, _ := unix.Sysctl(name)
	return text
}

func memory() (total, free uint64) { return sysctl(sysctlNumber).memory() }

func systemProcessor() processor { return sysctl(sysctlNumber).processor(sysctlText) }

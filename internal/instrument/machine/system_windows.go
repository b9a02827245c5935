package machine

import (
	"strings"
	"unsafe"

	"github.com/klauspost/cpuid/v2"
	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"
)

var kernel32 = windows.NewLazySystemDLL("kernel32.dll")

// memoryStatus is Windows' MEMORYSTATUSEX.
type memoryStatus struct {
	length, _   uint32
	total, free uint64
	_           [5]uint64
}

func memory() (total, free uint64) {
	status := memoryStatus{length: uint32(unsafe.Sizeof(memoryStatus{}))}
	if ok, _, _ := kernel32.NewProc("GlobalMemoryStatusEx").Call(uintptr(unsafe.Pointer(&status))); ok == 0 {
		return 0, 0
	}
	return status.total, status.free
}

func systemProcessor() processor {
	p := parseTopology(topology())
	p.name = hardware(`CentralProcessor\0`, "ProcessorNameString")
	// A PC's own Windows often runs on Microsoft's hypervisor too, so that one proves nothing.
	p.virtual = cpuid.CPU.VM() && cpuid.CPU.HypervisorVendorID != cpuid.MSVM ||
		namesAHypervisor(hardware("BIOS", "SystemManufacturer"), hardware("BIOS", "SystemProductName"))
	return p
}

func topology() []byte {
	const allRelations = 0xffff
	query := kernel32.NewProc("GetLogicalProcessorInformationEx")
	var size uint32
	_, _, _ = query.Call(allRelations, 0, uintptr(unsafe.Pointer(&size))) // fails, and tells the size
	data := make([]byte, size+1)
	if ok, _, _ := query.Call(allRelations, uintptr(unsafe.Pointer(&data[0])), uintptr(unsafe.Pointer(&size))); ok == 0 {
		return nil
	}
	return data[:size]
}

// hardware returns "" for a value that the registry lacks.
func hardware(part, name string) string {
	key, err := registry.OpenKey(registry.LOCAL_MACHINE, `HARDWARE\DESCRIPTION\System\`+part, registry.QUERY_VALUE)
	if err != nil {
		return ""
	}
	defer func() { _ = key.Close() }()
	value, _, _ := key.GetStringValue(name)
	return strings.TrimSpace(value)
}

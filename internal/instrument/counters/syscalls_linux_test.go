package counters

import (
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

func TestNumbersAreTheKernels(t *testing.T) {
	var ours attributes
	var theirs unix.PerfEventAttr
	for i, pair := range [][2]uintptr{
		{enable, unix.PERF_EVENT_IOC_ENABLE}, {disable, unix.PERF_EVENT_IOC_DISABLE}, {closeOnExec, unix.PERF_FLAG_FD_CLOEXEC},
		{startDisabled, uintptr(unix.PerfBitDisabled)}, {inherit, unix.PerfBitInherit},
		{excludeKernel, unix.PerfBitExcludeKernel}, {excludeHypervisor, unix.PerfBitExcludeHv},
		{timeEnabled, unix.PERF_FORMAT_TOTAL_TIME_ENABLED}, {timeRunning, unix.PERF_FORMAT_TOTAL_TIME_RUNNING},
		{unsafe.Sizeof(ours), unix.PERF_ATTR_SIZE_VER0}, {unsafe.Offsetof(ours.config), unsafe.Offsetof(theirs.Config)},
		{unsafe.Offsetof(ours.readFormat), unsafe.Offsetof(theirs.Read_format)}, {unsafe.Offsetof(ours.flags), unsafe.Offsetof(theirs.Bits)},
		{hardware, unix.PERF_TYPE_HARDWARE}, {software, unix.PERF_TYPE_SOFTWARE}, {cache, unix.PERF_TYPE_HW_CACHE},
		{cycles, unix.PERF_COUNT_HW_CPU_CYCLES}, {instructions, unix.PERF_COUNT_HW_INSTRUCTIONS},
		{cacheMisses, unix.PERF_COUNT_HW_CACHE_MISSES}, {branchMisses, unix.PERF_COUNT_HW_BRANCH_MISSES},
		{l1Data, unix.PERF_COUNT_HW_CACHE_L1D}, {lastLevel, unix.PERF_COUNT_HW_CACHE_LL},
		{readMisses, unix.PERF_COUNT_HW_CACHE_OP_READ<<8 | unix.PERF_COUNT_HW_CACHE_RESULT_MISS<<16},
	} {
		if pair[0] != pair[1] {
			t.Errorf("number %d is %#x, want %#x", i, pair[0], pair[1])
		}
	}
}

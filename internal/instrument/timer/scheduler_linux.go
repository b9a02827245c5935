package timer

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// sharedCore returns the core on which all turns begin, or -1. It is the last of the
// fastest that this process may use: the first one serves most interrupts.
var sharedCore = sync.OnceValue(func() int {
	var allowed unix.CPUSet
	if unix.SchedGetaffinity(0, &allowed) != nil {
		return -1
	}
	best, bestSpeed := -1, 0
	for core := range 8 * int(unsafe.Sizeof(allowed)) {
		if !allowed.IsSet(core) {
			continue
		}
		text, _ := os.ReadFile(fmt.Sprintf("/sys/devices/system/cpu/cpu%d/cpufreq/cpuinfo_max_freq", core))
		if speed, _ := strconv.Atoi(strings.TrimSpace(string(text))); speed >= bestSpeed { // 0 in a virtual machine
			best, bestSpeed = core, speed
		}
	}
	return best
})

// queueDelay returns for how long the threads of a Go process have been ready to run, and not run.
func queueDelay(pid int) (total time.Duration) {
	tasks, err := os.Open(fmt.Sprintf("/proc/%d/task", pid))
	if err != nil {
		return 0
	}
	defer func() { _ = tasks.Close() }()
	threads, _ := tasks.Readdirnames(0) // in the order of their start
	for i, thread := range threads {
		if isMonitor := i == 1; isMonitor {
			continue // it is the runtime's own, and nothing waits for it
		}
		var ran, delay time.Duration
		text, _ := os.ReadFile(tasks.Name() + "/" + thread + "/schedstat")
		_, _ = fmt.Sscan(string(text), &ran, &delay) // a kernel that does not tell leaves it 0
		total += delay
	}
	return total
}

package timer

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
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

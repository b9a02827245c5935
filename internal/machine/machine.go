// Package machine finds the facts about this computer that a result depends on.
package machine

import (
	"cmp"
	"runtime"
	"strings"

	"github.com/klauspost/cpuid/v2"
)

// Facts describes a machine. A size of 0 is unknown. The JSON names are part of
// the stored format.
type Facts struct {
	OS      string `json:"os"`
	Arch    string `json:"arch"`
	CPU     string `json:"cpu"`
	Threads int    `json:"threads"` // that Go will use
	Virtual bool   `json:"virtual"`
	Memory  uint64 `json:"memoryBytes"`
	Caches  Caches `json:"cacheBytes"`
}

// Caches holds the sizes of the data caches that one core sees.
type Caches struct {
	L1 int `json:"l1"`
	L2 int `json:"l2"`
	L3 int `json:"l3"`
}

// Host returns the facts of this machine.
func Host() Facts {
	cpu, system := cpuid.CPU, systemCaches()
	total, _ := memory()
	return Facts{
		OS: runtime.GOOS, Arch: runtime.GOARCH,
		CPU:     cmp.Or(strings.TrimSpace(cpu.BrandName), "unknown "+runtime.GOARCH+" processor"),
		Threads: min(runtime.NumCPU(), runtime.GOMAXPROCS(0)), Virtual: cpu.VM(), Memory: total,
		Caches: Caches{
			L1: cmp.Or(system.L1, max(0, cpu.Cache.L1D)),
			L2: cmp.Or(system.L2, max(0, cpu.Cache.L2)),
			L3: cmp.Or(system.L3, max(0, cpu.Cache.L3)),
		},
	}
}

// SpareMemory returns the bytes that a benchmark can use without making the
// machine swap, or 0 if that is unknown. It is half of what is free, because a
// Go heap may grow to twice its live size.
func SpareMemory() uint64 {
	_, free := memory()
	return free / 2
}

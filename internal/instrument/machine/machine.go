// Package machine finds the facts about this computer that a result depends on.
//
// The files system_*.go only ask their system. What it answers is interpreted in
// files that every platform builds, and so tests.
package machine

import (
	"cmp"
	"os"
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
	// Slower is how many of the machine's threads are on slower cores than its fastest.
	Slower int `json:"efficiencyThreads,omitempty"`
	// Cores lists their kinds where the system names several, as in "6 Super and 12 Performance".
	Cores   string `json:"cores,omitempty"`
	Virtual bool   `json:"virtual"`
	Memory  uint64 `json:"memoryBytes"`
	Caches  Caches `json:"cacheBytes"`
	Line    int    `json:"lineBytes,omitempty"`
	Page    int    `json:"pageBytes,omitempty"`
}

// Caches holds the sizes of the data caches that one of the fastest cores sees.
type Caches struct {
	L1 int `json:"l1"`
	L2 int `json:"l2"`
	L3 int `json:"l3"`
}

// A Hierarchy is the shape of those caches. What is unknown is 0.
type Hierarchy struct {
	Line   int
	Levels [3]struct{ Size, Ways int }
}

// set passes over a level that there is no room for.
func (h *Hierarchy) set(level, size, ways, line int) {
	if level >= 1 && level <= len(h.Levels) {
		h.Levels[level-1].Size, h.Levels[level-1].Ways = size, ways
	}
	if level == 1 {
		h.Line = line
	}
}

// A processor is what is known of one.
type processor struct {
	name    string
	slower  int
	cores   string
	virtual bool
	caches  Hierarchy
}

// hostProcessor asks the system, and for what that does not tell, the processor.
// The processor's answer depends on the core that happens to run the question.
func hostProcessor() processor {
	p, cpu := systemProcessor(), cpuid.CPU
	p.name = cmp.Or(p.name, strings.TrimSpace(cpu.BrandName), "unknown "+runtime.GOARCH+" processor")
	p.caches.Line = cmp.Or(p.caches.Line, cpu.CacheLine)
	for i, size := range []int{cpu.Cache.L1D, cpu.Cache.L2, cpu.Cache.L3} {
		p.caches.Levels[i].Size = cmp.Or(p.caches.Levels[i].Size, max(0, size))
	}
	return p
}

// Host returns the facts of this machine.
func Host() Facts {
	p := hostProcessor()
	total, _ := memory()
	levels := p.caches.Levels
	return Facts{
		OS: runtime.GOOS, Arch: runtime.GOARCH, CPU: p.name,
		Threads: min(runtime.NumCPU(), runtime.GOMAXPROCS(0)), Slower: p.slower, Cores: p.cores,
		Virtual: p.virtual, Memory: total,
		Caches: Caches{levels[0].Size, levels[1].Size, levels[2].Size}, Line: p.caches.Line, Page: os.Getpagesize(),
	}
}

// HostHierarchy returns the caches of this machine. macOS does not tell their ways.
func HostHierarchy() Hierarchy { return hostProcessor().caches }

// SpareMemory returns the bytes that a benchmark can use without making the
// machine swap, or 0 if that is unknown. It is half of what is free, because a
// Go heap may grow to twice its live size.
func SpareMemory() uint64 {
	_, free := memory()
	return free / 2
}

// namesAHypervisor reports whether the firmware's maker and product are those of a virtual machine.
func namesAHypervisor(maker, product string) bool {
	text := strings.ToLower(maker + " " + product)
	for _, sign := range []string{"virtual", "qemu", "kvm", "vmware", "parallels", "hvm domu", "openstack", "google compute", "amazon ec2"} {
		if strings.Contains(text, sign) {
			return !strings.Contains(text, "metal")
		}
	}
	return false
}

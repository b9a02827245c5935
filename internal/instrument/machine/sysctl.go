package machine

import (
	"cmp"
	"fmt"
)

// A sysctl returns one of the numbers that macOS keeps by name, or 0 if it has none of that name.
type sysctl func(name string) uint64

// memory takes half to be free, and less under pressure. macOS keeps little truly
// free, and the percentage that it calls available includes what it could compress.
func (ask sysctl) memory() (total, free uint64) {
	total = ask("hw.memsize")
	return total, total * min(50, cmp.Or(ask("kern.memorystatus_level"), 50)) / 100
}

// processor describes level 0, the fastest cores. On Apple silicon, the names
// without a level describe the efficiency cores.
func (ask sysctl) processor(name string) processor {
	p := processor{name: name, virtual: ask("kern.hv_vmm_present") != 0}
	if ask("sysctl.proc_translated") != 0 {
		p.name += " under Rosetta"
	}
	for level := uint64(1); level < ask("hw.nperflevels"); level++ {
		p.efficient += int(ask(fmt.Sprintf("hw.perflevel%d.logicalcpu", level)))
	}
	for i, key := range []string{"l1dcachesize", "l2cachesize", "l3cachesize"} {
		p.caches.set(i+1, int(cmp.Or(ask("hw.perflevel0."+key), ask("hw."+key))), 0, int(ask("hw.cachelinesize")))
	}
	return p
}

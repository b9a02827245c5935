package machine

import (
	"cmp"
	"fmt"
	"strings"
)

// A sysctl returns one of the numbers that macOS keeps by name, or 0 if it has none of that name.
type sysctl func(name string) uint64

// memory takes half to be free, and less under pressure. macOS keeps little truly
// free, and the percentage that it calls available includes what it could compress.
func (ask sysctl) memory() (total, free uint64) {
	total = ask("hw.memsize")
	return total, total * min(50, cmp.Or(ask("kern.memorystatus_level"), 50)) / 100
}

// processor describes performance level 0, the fastest cores. On Apple silicon,
// the names without a level describe the slowest. text is sysctl for strings.
func (ask sysctl) processor(text func(name string) string) processor {
	p := processor{name: text("machdep.cpu.brand_string"), virtual: ask("kern.hv_vmm_present") != 0}
	if ask("sysctl.proc_translated") != 0 {
		p.name += " under Rosetta"
	}
	// A level's number is only its rank: the second may be "Efficiency" or "Performance".
	var kinds []string
	for level := range ask("hw.nperflevels") {
		prefix := fmt.Sprintf("hw.perflevel%d.", level)
		threads := ask(prefix + "logicalcpu") // Apple's cores have one each
		if level > 0 {
			p.slower += int(threads)
		}
		if name := text(prefix + "name"); name != "" {
			kinds = append(kinds, fmt.Sprint(threads, " ", name))
		}
	}
	if len(kinds) > 1 {
		p.cores = strings.Join(kinds, " and ")
	}
	for i, key := range []string{"l1dcachesize", "l2cachesize", "l3cachesize"} {
		p.caches.set(i+1, int(cmp.Or(ask("hw.perflevel0."+key), ask("hw."+key))), 0, int(ask("hw.cachelinesize")))
	}
	return p
}

package counters

import (
	"io/fs"
	"path"
	"strconv"
	"strings"
)

// A source is an event as one PMU counts it.
type source struct {
	kind   uint32
	config uint64
	cpu    int // on which the thread is counted, or anyCPU
}

// corePMUs returns the kernel's number for the PMU of each kind of core that is in use.
// Only those list "cpus", and on x86 only if there are several kinds.
func corePMUs(root fs.FS) (pmus []uint64) {
	text := func(file string) string {
		data, _ := fs.ReadFile(root, file)
		return strings.TrimSpace(string(data))
	}
	lists, _ := fs.Glob(root, "sys/bus/event_source/devices/*/cpus")
	for _, list := range lists {
		pmu, err := strconv.ParseUint(text(path.Join(path.Dir(list), "type")), 10, 32)
		if err == nil && text(list) != "" {
			pmus = append(pmus, pmu)
		}
	}
	return pmus
}

// sources returns one for each kind of core. With a single kind the PMU is left
// to the kernel, since older ones refuse an event that names it.
func (e Event) sources(pmus []uint64) (all []source) {
	if e.kind == software || len(pmus) < 2 {
		return []source{{e.kind, e.config, anyCPU}}
	}
	for _, pmu := range pmus {
		all = append(all, source{e.kind, pmu<<pmuShift | e.config, anyCPU})
	}
	return all
}

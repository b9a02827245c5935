package counters

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// The trees are written after the kernel's source. They are not recordings.
func TestEachKindOfCoreIsOpened(t *testing.T) {
	const others = "software/type=1 uncore_imc/type=12 uncore_imc/cpumask=0 "
	for files, want := range map[string][]uint64{
		"cpu/type=4": {0x10000},
		"armv8_pmuv3_0/type=8 armv8_pmuv3_0/cpus=0-63":                            {0x10000},
		"cpu_core/type=4 cpu_core/cpus=0-11 cpu_atom/type=10 cpu_atom/cpus=":      {0x10000},
		"cpu_core/type=4 cpu_core/cpus=0-11 cpu_atom/type=10 cpu_atom/cpus=12-19": {0xa_0001_0000, 0x4_0001_0000},
		"armv8_a55/type=8 armv8_a55/cpus=0-3 armv8_a76/type=9 armv8_a76/cpus=4-7": {0x8_0001_0000, 0x9_0001_0000},
	} {
		root := fstest.MapFS{}
		for file := range strings.FieldsSeq(others + files) {
			name, text, _ := strings.Cut(file, "=")
			root["sys/bus/event_source/devices/"+name] = &fstest.MapFile{Data: []byte(text + "\n")}
		}
		pmus := corePMUs(root)
		var got []uint64
		for _, s := range (Event{UnitL1, cache, l1Data | readMisses}).sources(pmus) {
			got = append(got, s.config)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %#x, want %#x", files, got, want)
		}
		if got := Software()[0].sources(pmus); !slices.Equal(got, []source{{software, taskClock, anyCPU}}) {
			t.Errorf("%s: a software event is opened as %v", files, got)
		}
	}
}

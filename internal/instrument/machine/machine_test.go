package machine

import (
	"encoding/binary"
	"fmt"
	"maps"
	"strings"
	"testing"
	"testing/fstest"
)

// The inputs here are written after each system's documented form. They are not recordings.

func check(t *testing.T, p processor, want string) {
	t.Helper()
	if got := fmt.Sprintf("%q, %d slower, virtual %t, %v", p.name, p.slower, p.virtual, p.caches); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestHostIsKnown(t *testing.T) {
	f := Host()
	t.Logf("%+v %+v", f, HostHierarchy())
	if f.CPU == "" || f.Threads < 1 || f.Line < 32 || f.Page < 4096 || SpareMemory() == 0 || SpareMemory() > f.Memory/2 {
		t.Error("a fact is missing or wrong")
	}
}

type files map[string]string

func (f files) root() procfs {
	root := fstest.MapFS{}
	for name, text := range f {
		root[name] = &fstest.MapFile{Data: []byte(text + "\n")}
	}
	return procfs{root}
}

// core adds one with caches as "LEVEL TYPE SIZE WAYS LINE".
func (f files) core(cpu int, capacity string, caches ...string) files {
	dir := fmt.Sprintf("sys/devices/system/cpu/cpu%d/", cpu)
	f[dir+"cpu_capacity"] = capacity
	for i, cache := range caches {
		for j, name := range []string{"level", "type", "size", "ways_of_associativity", "coherency_line_size"} {
			f[fmt.Sprintf("%scache/index%d/%s", dir, i, name)] = strings.Fields(cache)[j]
		}
	}
	return f
}

func TestLinuxMemoryRespectsAContainer(t *testing.T) {
	for limit, want := range map[string][2]uint64{"max": {8 << 30, 2 << 30}, "1073741824": {1 << 30, 1 << 30}} {
		total, free := files{
			"proc/meminfo":             "MemTotal:  8388608 kB\nMemFree:  1 kB\nMemAvailable:  2097152 kB",
			"sys/fs/cgroup/memory.max": limit,
		}.root().memory()
		if got := [2]uint64{total, free}; got != want {
			t.Errorf("with a limit of %s: total and free are %v, want %v", limit, got, want)
		}
	}
}

func TestLinuxProcessors(t *testing.T) {
	arm := func(maker, part string) string {
		return "processor\t: 0\nCPU implementer\t: " + maker + "\nCPU part\t: " + part + "\n\n"
	}
	for want, f := range map[string]files{
		`"", 5 slower, virtual false, {64 [{49152 12} {2097152 16} {0 0}]}`: files{"sys/devices/cpu_atom/cpus": "12-15,20"}.
			core(0, "1024", "1 Data 48K 12 64", "1 Instruction 32K 8 64", "2 Unified 2048K 16 64", "4 Unified 9K 1 64"),
		`"Arm Cortex-A55 and Arm Cortex-A76", 1 slower, virtual false, {64 [{65536 4} {0 0} {0 0}]}`: files{
			"proc/cpuinfo": arm("0x41", "0xd05") + arm("0x41", "0xd0b") + arm("0x41", "0xd0b"),
		}.core(0, "414", "1 Data 32K 4 64").core(1, "1024", "1 Data 64K 4 64").core(2, "1002"),
		`"Apple part 0x000", 0 slower, virtual true, {0 [{0 0} {0 0} {0 0}]}`: {
			"proc/cpuinfo": arm("0x61", "0x000"), "sys/class/dmi/id/product_name": "Apple Virtualization Generic Platform",
		},
		`"maker 0x01 part 0xd0c", 0 slower, virtual false, {0 [{0 0} {0 0} {0 0}]}`: {
			"proc/cpuinfo": arm("0x01", "0xd0c"), "sys/class/dmi/id/sys_vendor": "Amazon EC2", "sys/class/dmi/id/product_name": "c7g.metal",
		},
	} {
		check(t, f.root().processor(), want)
	}
}

// macNames answers with a processor's name and those of its performance levels.
func macNames(brand string, levels ...string) func(string) string {
	texts := map[string]string{"machdep.cpu.brand_string": brand}
	for i, name := range levels {
		texts[fmt.Sprintf("hw.perflevel%d.name", i)] = name
	}
	return func(name string) string { return texts[name] }
}

func TestMacsNameTheirCores(t *testing.T) {
	for want, levels := range map[string][]string{
		"6 Performance and 12 Efficiency": {"Performance", "Efficiency"},
		"6 Super and 12 Performance":      {"Super", "Performance"},
		"":                                {"Standard"},
	} {
		numbers := map[string]uint64{
			"hw.nperflevels": uint64(len(levels)), "hw.perflevel0.logicalcpu": 6, "hw.perflevel1.logicalcpu": 12,
		}
		p := sysctl(func(name string) uint64 { return numbers[name] }).processor(macNames("Apple", levels...))
		if p.cores != want {
			t.Errorf("got %q, want %q", p.cores, want)
		}
	}
}

func TestMacs(t *testing.T) {
	type values = map[string]uint64
	ask := func(sets ...values) sysctl {
		all := values{}
		for _, set := range sets {
			maps.Copy(all, set)
		}
		return func(name string) uint64 { return all[name] }
	}
	m1 := values{
		"hw.memsize": 16 << 30, "hw.cachelinesize": 128, "hw.l1dcachesize": 64 << 10, "hw.l2cachesize": 4 << 20, "hw.nperflevels": 2,
		"hw.perflevel0.l1dcachesize": 128 << 10, "hw.perflevel0.l2cachesize": 12 << 20, "hw.perflevel0.logicalcpu": 8, "hw.perflevel1.logicalcpu": 2,
	}
	check(t, ask(m1).processor(macNames("Apple M1 Pro")),
		`"Apple M1 Pro", 2 slower, virtual false, {128 [{131072 0} {12582912 0} {0 0}]}`)
	intel := values{"hw.cachelinesize": 64, "hw.l1dcachesize": 32 << 10, "hw.l2cachesize": 256 << 10, "hw.l3cachesize": 12 << 20, "kern.hv_vmm_present": 1}
	check(t, ask(intel).processor(macNames("Intel")),
		`"Intel", 0 slower, virtual true, {64 [{32768 0} {262144 0} {12582912 0}]}`)
	translated := ask(m1, values{"sysctl.proc_translated": 1})
	if got := translated.processor(macNames("Apple M1")).name; got != "Apple M1 under Rosetta" {
		t.Errorf("translated code runs on %q", got)
	}
	for percent, want := range map[uint64]uint64{0: 8 << 30, 80: 8 << 30, 25: 4 << 30} {
		if _, free := ask(m1, values{"kern.memorystatus_level": percent}).memory(); free != want {
			t.Errorf("at %d%%, %d bytes are free, want %d", percent, free, want)
		}
	}
}

func TestWindowsTopology(t *testing.T) {
	var data []byte
	add := func(relation, size, maskAt int, mask uint64, body ...byte) {
		record := make([]byte, size)
		record[0], record[4] = byte(relation), byte(size)
		copy(record[8:], body)
		binary.LittleEndian.PutUint64(record[maskAt:], mask)
		data = append(data, record...)
	}
	core := func(class byte, mask uint64) { add(0, 48, 32, mask, 0, class) }
	cache := func(level, ways, kind byte, kib uint32, mask uint64) {
		add(2, 56, 40, mask, append(binary.LittleEndian.AppendUint32([]byte{level, ways, 64, 0}, kib<<10), kind)...)
	}
	add(3, 48, 32, 0b1111) // the package
	core(0, 0b0001)
	core(1, 0b0110)
	cache(1, 12, 2, 48, 0b0110)
	cache(1, 8, 1, 32, 0b0110)
	cache(2, 10, 0, 1280, 0b0110)
	cache(3, 0xff, 0, 24<<10, 0b1111)
	core(0, 0b1000)
	cache(1, 8, 2, 32, 0b1000)
	check(t, parseTopology(data), `"", 2 slower, virtual false, {64 [{49152 12} {1310720 10} {25165824 0}]}`)
	check(t, parseTopology(data[:100]), `"", 0 slower, virtual false, {0 [{0 0} {0 0} {0 0}]}`)
}

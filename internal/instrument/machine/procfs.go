package machine

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
)

// procfs is the root folder of Linux, for its /proc and /sys.
type procfs struct{ fs.FS }

// text returns "" for a file that this kernel lacks.
func (root procfs) text(elem ...string) string {
	data, _ := fs.ReadFile(root, path.Join(elem...))
	return strings.TrimSpace(string(data))
}

func (root procfs) number(elem ...string) int {
	n, _ := strconv.Atoi(root.text(elem...))
	return n
}

// values returns those of a key, in a file of "key: value" lines.
func (root procfs) values(file, key string) (values []string) {
	for line := range strings.Lines(root.text(file)) {
		if k, value, _ := strings.Cut(line, ":"); strings.TrimSpace(k) == key {
			values = append(values, strings.TrimSpace(value))
		}
	}
	return values
}

// memory respects the limit of a container, which /proc/meminfo ignores.
func (root procfs) memory() (total, free uint64) {
	size := func(key string) uint64 {
		kib, _ := strconv.ParseUint(strings.TrimSuffix(strings.Join(root.values("proc/meminfo", key), ""), " kB"), 10, 64)
		return kib << 10
	}
	total, free = size("MemTotal"), size("MemAvailable")
	for _, file := range []string{"memory.max", "memory/memory.limit_in_bytes"} {
		if limit, err := strconv.ParseUint(root.text("sys/fs/cgroup", file), 10, 64); err == nil {
			total, free = min(total, limit), min(free, limit)
		}
	}
	return total, free
}

func (root procfs) processor() processor {
	p := processor{name: root.armName(), virtual: namesAHypervisor(root.text("sys/class/dmi/id/sys_vendor"), root.text("sys/class/dmi/id/product_name"))}
	var fastest string
	fastest, p.slower = root.cores()
	caches, _ := fs.Glob(root, fastest+"/cache/index*")
	for _, dir := range caches {
		if root.text(dir, "type") != "Instruction" {
			kib, _ := strconv.Atoi(strings.TrimSuffix(root.text(dir, "size"), "K"))
			p.caches.set(root.number(dir, "level"), kib<<10, root.number(dir, "ways_of_associativity"), root.number(dir, "coherency_line_size"))
		}
	}
	return p
}

// cores returns the folder of one of the fastest, and how many threads are on slower ones.
func (root procfs) cores() (fastest string, slower int) {
	const cpus = "sys/devices/system/cpu/cpu"
	fastest = cpus + "0"
	files, _ := fs.Glob(root, cpus+"[0-9]*/cpu_capacity")
	for _, file := range files {
		if root.number(file) > root.number(fastest, "cpu_capacity") {
			fastest = path.Dir(file)
		}
	}
	if atoms := root.text("sys/devices/cpu_atom/cpus"); atoms != "" { // Intel's efficiency cores, as in "12-15,20"
		for span := range strings.SplitSeq(atoms, ",") {
			var first, last int
			_, _ = fmt.Sscanf(span, "%d-%d", &first, &last)
			slower += max(last-first, 0) + 1
		}
		return fastest, slower
	}
	for _, file := range files {
		if 5*root.number(file) < 4*root.number(fastest, "cpu_capacity") { // cores of one design differ a little too
			slower++
		}
	}
	return fastest, slower
}

// An Arm processor has no name, only the numbers of each core's maker and design.
var (
	armMakers  = map[string]string{"0x41": "Arm", "0x48": "HiSilicon", "0x4e": "NVIDIA", "0x51": "Qualcomm", "0x61": "Apple", "0x6d": "Microsoft", "0xc0": "Ampere"}
	armDesigns = map[string]string{
		"0xd03": "Cortex-A53", "0xd05": "Cortex-A55", "0xd08": "Cortex-A72", "0xd0b": "Cortex-A76", "0xd41": "Cortex-A78",
		"0xd0c": "Neoverse N1", "0xd49": "Neoverse N2", "0xd8e": "Neoverse N3", "0xd40": "Neoverse V1", "0xd4f": "Neoverse V2", "0xd84": "Neoverse V3",
	}
)

// armName returns "" on any other processor.
func (root procfs) armName() string {
	makers, parts := root.values("proc/cpuinfo", "CPU implementer"), root.values("proc/cpuinfo", "CPU part")
	var names []string
	for i := range min(len(makers), len(parts)) {
		maker, design := armMakers[makers[i]], armDesigns[parts[i]]
		if maker != "Arm" || design == "" {
			design = "part " + parts[i]
		}
		if maker == "" {
			maker = "maker " + makers[i]
		}
		if name := maker + " " + design; !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.Join(names, " and ")
}

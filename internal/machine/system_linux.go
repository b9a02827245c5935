package machine

import (
	"io/fs"
	"os"
	"path"
	"strconv"
	"strings"
)

func memory() (total, free uint64) { return linuxMemory(os.DirFS("/")) }
func systemCaches() Caches         { return linuxCaches(os.DirFS("/")) }

// linuxMemory respects the limit of a container, which /proc/meminfo ignores.
func linuxMemory(root fs.FS) (total, free uint64) {
	for line := range strings.Lines(readText(root, "proc/meminfo")) {
		key, value, _ := strings.Cut(line, ":")
		kib, _ := strconv.ParseUint(strings.TrimSuffix(strings.TrimSpace(value), " kB"), 10, 64)
		switch key {
		case "MemTotal":
			total = kib << 10
		case "MemAvailable":
			free = kib << 10
		}
	}
	for _, file := range []string{"sys/fs/cgroup/memory.max", "sys/fs/cgroup/memory/memory.limit_in_bytes"} {
		if limit, err := strconv.ParseUint(readText(root, file), 10, 64); err == nil {
			total, free = min(total, limit), min(free, limit)
		}
	}
	return total, free
}

// linuxCaches also knows Arm processors, which have no instruction to ask.
func linuxCaches(root fs.FS) Caches {
	var c Caches
	levels := map[string]*int{"1": &c.L1, "2": &c.L2, "3": &c.L3}
	dirs, _ := fs.Glob(root, "sys/devices/system/cpu/cpu0/cache/index*")
	for _, dir := range dirs {
		size := levels[readText(root, path.Join(dir, "level"))]
		if size != nil && readText(root, path.Join(dir, "type")) != "Instruction" {
			kib, _ := strconv.Atoi(strings.TrimSuffix(readText(root, path.Join(dir, "size")), "K"))
			*size = kib << 10
		}
	}
	return c
}

// readText returns "" for a file that this kernel lacks.
func readText(root fs.FS, name string) string {
	data, _ := fs.ReadFile(root, name)
	return strings.TrimSpace(string(data))
}

package machine

import (
	"testing"
	"testing/fstest"
)

func files(contents map[string]string) fstest.MapFS {
	root := fstest.MapFS{}
	for name, text := range contents {
		root[name] = &fstest.MapFile{Data: []byte(text + "\n")}
	}
	return root
}

func TestMemoryRespectsAContainer(t *testing.T) {
	for limit, want := range map[string][2]uint64{"max": {8 << 30, 2 << 30}, "1073741824": {1 << 30, 1 << 30}} {
		total, free := linuxMemory(files(map[string]string{
			"proc/meminfo":             "MemTotal:  8388608 kB\nMemFree:  1 kB\nMemAvailable:  2097152 kB",
			"sys/fs/cgroup/memory.max": limit,
		}))
		if got := [2]uint64{total, free}; got != want {
			t.Errorf("with a limit of %s: total and free are %v, want %v", limit, got, want)
		}
	}
}

func TestCachesLeaveOutInstructions(t *testing.T) {
	const dir = "sys/devices/system/cpu/cpu0/cache/"
	got := linuxCaches(files(map[string]string{
		dir + "index0/level": "1", dir + "index0/type": "Data", dir + "index0/size": "48K",
		dir + "index1/level": "1", dir + "index1/type": "Instruction", dir + "index1/size": "32K",
		dir + "index2/level": "2", dir + "index2/type": "Unified", dir + "index2/size": "2048K",
	}))
	if want := (Caches{L1: 48 << 10, L2: 2 << 20}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

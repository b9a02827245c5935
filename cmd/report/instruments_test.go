package main

import (
	"strings"
	"testing"
)

func TestMissingInstruments(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("PATH", "")
	for line, want := range map[string]string{
		"run --instrument perf":                    `no instrument "perf"; choose from clock, frames`,
		"run --instrument callgrind":               "--instrument callgrind: valgrind",
		"run --preset quick":                       "No callgrind: valgrind",
		"cache --instrument counters":              "choose from simulator, callgrind",
		"cache --instrument callgrind --l2 1MiB":   "--l2 works only with the simulator",
		"cache --instrument callgrind --profile p": "--profile works only with the simulator",
	} {
		expect(t, strings.Fields(line), 1, want)
	}
	expect(t, []string{"doctor"}, 0, "Caches", "the vector forms", "install Go", "No callgrind: valgrind", "Latency, ns", "Timing noise")
}

package measure

import (
	"testing"

	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/instrument/timer"
	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/testbin"
)

func TestFirstCountsAreStoredByCodeAndInputs(t *testing.T) {
	for _, name := range []string{"XDG_CACHE_HOME", "LocalAppData", "HOME"} {
		t.Setenv(name, t.TempDir())
	}
	c := &Config{Harness: Harness{Package: "another"}}
	version := func(code, inputs string) *program {
		binary := &timer.Program{Binary: &testbin.Binary{}}
		return &program{Program: binary, config: c, code: code, inputs: inputs, counts: map[countKey]count{}}
	}
	key := func(bench string, variant int) countKey {
		return countKey{instrument: results.Simulated, bench: bench, variant: variant, packing: 1}
	}
	counted := count{sample: sample{ops: 8, values: []value{exact(cachesim.UnitL1, 2.5)}}, window: window{4, 8}}
	for _, bench := range []string{"BenchmarkA", "BenchmarkB"} { // as two shards would
		p := version("code", "inputs")
		p.counts[key(bench, 0)], p.counts[key(bench, 1)] = counted, counted
		p.store()
	}
	same := version("code", "inputs")
	same.load()
	got := same.counts[key("BenchmarkA", 0)]
	if len(same.counts) != 2 || !got.stored || got.window != counted.window || got.values[0] != counted.values[0] {
		t.Errorf("got %+v, want the first count of each benchmark", same.counts)
	}
	for _, other := range []*program{version("edited", "inputs"), version("code", "edited")} {
		if other.load(); len(other.counts) > 0 {
			t.Errorf("%s with %s has %+v", other.code, other.inputs, other.counts)
		}
	}
}

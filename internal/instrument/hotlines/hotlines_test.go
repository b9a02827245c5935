package hotlines

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/pprof/profile"

	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/instrument/profiler"
)

var toy = Module{Path: "example.com/toy", Files: fstest.MapFS{
	"a/a.go": {Data: []byte("package a\r\n\r\nfunc F() {\r\n\tslow()\r\n\tfast()\r\n}\r\n\r\nfunc G() { rare() }\r\n")},
}}

// encode makes a profile. A sample is its values and its stack, the innermost frame first.
func encode(t *testing.T, types []string, samples map[*[]int64][]profile.Line) []byte {
	t.Helper()
	p := &profile.Profile{DurationNanos: 1e6, PeriodType: &profile.ValueType{}}
	for _, name := range types {
		p.SampleType = append(p.SampleType, &profile.ValueType{Type: name})
	}
	for values, stack := range samples {
		s := &profile.Sample{Value: *values}
		for _, line := range stack {
			line.Function = new(*line.Function)
			line.Function.ID = uint64(len(p.Function) + 1)
			location := &profile.Location{ID: line.Function.ID, Line: []profile.Line{line}}
			p.Function, p.Location, s.Location = append(p.Function, line.Function), append(p.Location, location), append(s.Location, location)
		}
		p.Sample = append(p.Sample, s)
	}
	var data bytes.Buffer
	if err := p.Write(&data); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func at(function, file string, line int64) profile.Line {
	return profile.Line{Function: &profile.Function{Name: function, Filename: file}, Line: line}
}

func TestFromPprofChargesTheModulesLastLine(t *testing.T) {
	region, slow := at(profiler.Region(), "profiler.go", 1), at("a.F", "example.com/toy/a/a.go", 4)
	cpu := encode(t, []string{"samples", "cpu"}, map[*[]int64][]profile.Line{
		{60, 1}:  {at("runtime.memmove", "runtime/memmove.s", 9), slow, region},
		{38, 1}:  {at("a.slow", "example.com/toy/a/a_amd64.s", 7), slow, region},
		{2, 1}:   {at("a.G", "example.com/toy/a/a.go", 8), region},
		{500, 1}: {at("a.F", "example.com/toy/a/a.go", 5)}, // the set-up, or another thread
	})
	allocations := encode(t, []string{"alloc_space"}, map[*[]int64][]profile.Line{{64}: {at("a.F", "example.com/toy/a/a.go", 5), region}})
	p, files, err := toy.FromPprof("B", cpu, allocations, 4)
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	for _, line := range p.Lines {
		texts = append(texts, line.Text)
	}
	if want := []string{"func F() {", "\tslow()", "\tfast()", "}"}; !slices.Equal(texts, want) {
		t.Fatalf("kept %q, want %q", texts, want)
	}
	if p.Totals[UnitSamples] != 100 || p.Lines[1].Values[UnitSamples] != 98 || p.Lines[2].Values[UnitBytes] != 16 || p.Lines[2].Values[UnitSamples] != 0 {
		t.Errorf("got %+v", p)
	}
	if stored, err := profile.ParseData(files[CPU]); err != nil || stored.Period != 1e4 || len(stored.Sample) != 3 {
		t.Errorf("the stored profile should be the loop's 100 samples over 1 ms: %v (%v)", stored, err)
	}
	if _, _, err := toy.FromPprof("B", []byte("text"), allocations, 4); err == nil || !strings.Contains(err.Error(), "the cpu profile") {
		t.Errorf("a file that is no profile gave %v", err)
	}
}

var litter []byte

func TestSamplerSeesOnlyTheLoopsAllocations(t *testing.T) {
	var cpu, allocations bytes.Buffer
	if err := profiler.CPU(&cpu, func() {}); err != nil {
		t.Fatal(err)
	}
	litter = make([]byte, 8<<20) // large enough to be sampled at the usual rate
	if err := profiler.Allocations(&allocations, func() { litter = make([]byte, 4096) }); err != nil {
		t.Fatal(err)
	}
	p, _, err := Module{Path: "none", Files: os.DirFS(".")}.FromPprof("B", cpu.Bytes(), allocations.Bytes(), 1)
	if err != nil || p.Totals[UnitBytes] != 4096 || p.Totals[UnitAllocs] != 1 {
		t.Errorf("got %+v (%v), want the one allocation of the loop", p, err)
	}
}

func TestFromSimulationKeepsPlacesWithoutSource(t *testing.T) {
	p := toy.FromSimulation(cachesim.Result{Name: "B", L1: 10, Lines: []cachesim.Line{
		{Frame: cachesim.Frame{Function: "runtime.scan", File: "runtime/mgc.go", Line: 3}, Cost: cachesim.Cost{L1: 4}},
		{Frame: cachesim.Frame{Function: "a.H", File: "example.com/toy/a/gone.go", Line: 3}, Cost: cachesim.Cost{L1: 6, Scattered: 5}},
	}})
	if len(p.Lines) != 2 || p.Lines[0].Place != (Place{File: "a/gone.go", Line: 3}) || p.Lines[0].Values[cachesim.UnitScattered] != 5 ||
		p.Lines[1].Function != "runtime.scan" || p.Totals[cachesim.UnitL1] != 10 {
		t.Errorf("got %+v", p)
	}
}

// Package explain presents profiled results of the cache simulator: as a pprof
// file, as a table of the worst lines, and as a chart of misses by cache size.
package explain

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/google/pprof/profile"

	"example.com/dodbench/internal/instrument/cachesim"
)

// A Result is that of a benchmark in a package.
type Result struct {
	Package string
	cachesim.Result
}

var sampleTypes = []struct {
	name, unit string
	value      func(cachesim.Cost) float64
}{
	{"L1-misses", "count", func(c cachesim.Cost) float64 { return c.L1 }},
	{"L2-misses", "count", func(c cachesim.Cost) float64 { return c.L2 }},
	{"LL-misses", "count", func(c cachesim.Cost) float64 { return c.LL }},
	{"scattered-misses", "count", func(c cachesim.Cost) float64 { return c.Scattered }},
	{"TLB-misses", "count", func(c cachesim.Cost) float64 { return c.TLB }},
	{"wasted-bytes", "bytes", func(c cachesim.Cost) float64 { return c.WastedBytes }},
	{"mispredicts", "count", func(c cachesim.Cost) float64 { return c.Mispredicts }},
	{"first-touch-misses", "count", func(c cachesim.Cost) float64 { return c.FirstTouch }},
	{"conflict-misses", "count", func(c cachesim.Cost) float64 { return c.Conflict }},
}

// WriteProfile writes a pprof profile. Its values are totals over the measured
// ops, and its samples have the labels "benchmark" and "package". Misses whose
// types are known also have "type" and, in a struct, "field".
func WriteProfile(w io.Writer, results []Result, g cachesim.Geometry) error {
	b := builder{functions: map[cachesim.Frame]*profile.Function{}, locations: map[string]*profile.Location{}}
	b.Comments = []string{fmt.Sprintf("Simulated, with %v.", g)}
	b.Mapping = []*profile.Mapping{{ID: 1, HasFunctions: true, HasFilenames: true, HasLineNumbers: true, HasInlineFrames: true}}
	for _, t := range sampleTypes {
		b.SampleType = append(b.SampleType, &profile.ValueType{Type: t.name, Unit: t.unit})
	}
	b.DefaultSampleType, b.PeriodType, b.Period = sampleTypes[0].name, b.SampleType[0], 1
	for _, r := range results {
		b.Comments = append(b.Comments, fmt.Sprintf("Ops of %s: %d", r.Name, r.Ops))
		for _, s := range r.Samples {
			b.add(r, s)
		}
	}
	if err := b.CheckValid(); err != nil {
		return err
	}
	return b.Write(w)
}

type builder struct {
	profile.Profile
	functions map[cachesim.Frame]*profile.Function
	locations map[string]*profile.Location
}

func (b *builder) add(r Result, s cachesim.Sample) {
	sample := &profile.Sample{Label: map[string][]string{"benchmark": {r.Name}, "package": {r.Package}}}
	if r.Usage != nil && s.L1 > 0 {
		typ, field := s.Owner.Names()
		sample.Label["type"] = []string{typ}
		if field != "" {
			sample.Label["field"] = []string{field}
		}
	}
	for _, t := range sampleTypes {
		sample.Value = append(sample.Value, int64(math.Round(t.value(s.Cost)*float64(r.Ops))))
	}
	for stack := s.Stack; len(stack) > 0; {
		n := 1 + max(slices.IndexFunc(stack, func(f cachesim.Frame) bool { return !f.Inlined }), 0)
		sample.Location, stack = append(sample.Location, b.location(stack[:n])), stack[n:]
	}
	b.Sample = append(b.Sample, sample)
}

// location takes a call, after those that were inlined into it.
func (b *builder) location(frames []cachesim.Frame) *profile.Location {
	key := fmt.Sprint(frames)
	if b.locations[key] == nil {
		l := &profile.Location{ID: uint64(len(b.Location) + 1), Mapping: b.Mapping[0]}
		for _, f := range frames {
			// pprof -list shows nothing of a sample that has no line.
			l.Line = append(l.Line, profile.Line{Function: b.function(f), Line: int64(cmp.Or(f.Line, f.StartLine))})
		}
		b.locations[key], b.Location = l, append(b.Location, l)
	}
	return b.locations[key]
}

func (b *builder) function(f cachesim.Frame) *profile.Function {
	f.Line, f.Inlined = 0, false
	if b.functions[f] == nil {
		b.functions[f] = &profile.Function{
			ID: uint64(len(b.Function) + 1), Name: f.Function, Filename: cmp.Or(f.Path, f.File), StartLine: int64(f.StartLine),
		}
		b.Function = append(b.Function, b.functions[f])
	}
	return b.functions[f]
}

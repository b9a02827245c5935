package hotlines

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"

	"github.com/google/pprof/profile"

	"example.com/dodbench/internal/instrument/profiler"
)

// The kinds of pprof file.
const (
	CPU         = "cpu"
	Allocations = "allocs"
)

var inRegion = regexp.MustCompile("^" + regexp.QuoteMeta(profiler.Region()) + "$")

// FromPprof reads the two profiles of package profiler, of which that of
// allocations covers the given number of ops. It also returns them by their kind,
// cut down to the loop, unless they are empty.
func (m Module) FromPprof(benchmark string, cpu, allocations []byte, ops int) (Profile, map[string][]byte, error) {
	c, files := costs{}, map[string][]byte{}
	for _, in := range []struct {
		kind  string
		data  []byte
		units map[string]string // by pprof's type of sample
		scale float64
	}{
		{CPU, cpu, map[string]string{"samples": UnitSamples}, 1},
		{Allocations, allocations, map[string]string{"alloc_space": UnitBytes, "alloc_objects": UnitAllocs}, 1 / float64(ops)},
	} {
		p, err := profile.ParseData(in.data)
		if err != nil {
			return Profile{}, nil, fmt.Errorf("reading the %s profile: %w", in.kind, err)
		}
		if p.FilterSamplesByName(inRegion, nil, nil, nil); len(p.Sample) == 0 {
			continue
		}
		for _, s := range p.Sample {
			for i, kind := range p.SampleType {
				if unit, ok := in.units[kind.Type]; ok {
					c.add(m.innermost(s), unit, in.scale*float64(s.Value[i]))
				}
			}
		}
		if in.kind == CPU {
			spreadDuration(p)
		}
		var file bytes.Buffer
		if err := p.Compact().Write(&file); err != nil {
			return Profile{}, nil, err
		}
		files[in.kind] = file.Bytes()
	}
	return m.profile(benchmark, Sampled, c, UnitSamples, UnitBytes), files, nil
}

// innermost returns the last line of the module on a sample's stack.
func (m Module) innermost(s *profile.Sample) (first Place) {
	for _, location := range s.Location {
		for _, line := range location.Line {
			at, own := m.place(line.Function.Name, line.Function.Filename, int(line.Line))
			if own {
				return at
			} else if first.Function == "" {
				first = at
			}
		}
	}
	return first
}

// spreadDuration gives each sample an equal part of the profile's duration. The
// period that the runtime states is the one asked for, not the one that it got.
func spreadDuration(p *profile.Profile) {
	count := slices.IndexFunc(p.SampleType, func(t *profile.ValueType) bool { return t.Type == "samples" })
	time := slices.IndexFunc(p.SampleType, func(t *profile.ValueType) bool { return t.Type == "cpu" })
	if count < 0 || time < 0 {
		return
	}
	var samples int64
	for _, s := range p.Sample {
		samples += s.Value[count]
	}
	p.Period = p.DurationNanos / max(samples, 1)
	for _, s := range p.Sample {
		s.Value[time] = s.Value[count] * p.Period
	}
}

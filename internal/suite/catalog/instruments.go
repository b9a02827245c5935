package catalog

import (
	"slices"

	"example.com/dodbench/internal/cli/suggest"
	"example.com/dodbench/internal/suite"
)

// The instruments besides the clock, as --instrument names them.
const (
	Frames       = "frames"
	Simulator    = "simulator"
	Callgrind    = "callgrind"
	Counters     = "counters"
	Profiles     = "profiles"
	Machine      = "machine"
	Distribution = "distribution"
	InFrame      = "in-frame"
	PGO          = "pgo"
	Collector    = "collector"
)

// InstrumentNames returns them all.
func InstrumentNames() []string {
	return []string{Frames, Simulator, Callgrind, Counters, Profiles, Machine, Distribution, InFrame, PGO, Collector}
}

// Instruments is a choice among them. The zero value has them all.
type Instruments struct {
	Without []string
	// Named is true if the user asked for the others by name. They then see every
	// form of every scenario, whatever the preset's budget.
	Named bool
}

// ChooseInstruments returns the instruments with the given names, or all if there
// is none. The clock is always used, and naming it alone leaves out the rest.
func ChooseInstruments(names []string) (Instruments, error) {
	if len(names) == 0 {
		return Instruments{}, nil
	}
	for _, name := range names {
		if known := append([]string{"clock"}, InstrumentNames()...); !slices.Contains(known, name) {
			return Instruments{}, suggest.Unknown("instrument", name, known)
		}
	}
	if slices.Contains(names, PGO) { // it builds from them
		names = append(slices.Clip(names), Profiles)
	}
	return Instruments{slices.DeleteFunc(InstrumentNames(), func(name string) bool { return slices.Contains(names, name) }), true}, nil
}

// Has reports whether an instrument is among them.
func (i Instruments) Has(name string) bool { return !slices.Contains(i.Without, name) }

// A Subset is some forms at the largest simulated size or, if it has a key, along
// that sweep. The zero value has no cases.
type Subset struct {
	Forms  []string // nil means all, along a sweep
	Key    string
	Values []float64 // nil means all
}

func (s Subset) has(c suite.Case, largest bool) bool {
	if s.Key == "" {
		return largest && slices.Contains(s.Forms, c.Form)
	}
	return (s.Forms == nil || slices.Contains(s.Forms, c.Form)) && slices.ContainsFunc(c.Set, func(set suite.Setting) bool {
		return set.Key == s.Key && (s.Values == nil || slices.Contains(s.Values, set.Value))
	})
}

func streams(traffic suite.Traffic, forms ...string) map[string]suite.Traffic {
	byForm := map[string]suite.Traffic{}
	for _, form := range forms {
		byForm[form] = traffic
	}
	return byForm
}

// assignInstruments says which instruments see each of a scenario's cases. The
// costly ones look at the last simulated point alone, which is the largest. In
// the quick preset, only the first of the scenarios chosen by name is profiled.
func (sel Selection) assignInstruments(s *Scenario, cases []suite.Case, first bool) {
	var last suite.Point
	for _, c := range cases {
		if c.Simulate {
			last = c.Point
		}
	}
	use, preset := sel.Instruments, sel.Preset.Name
	if last.N == 0 && use.Named { // nothing is simulated, and yet they were asked for
		last = cases[len(cases)-1].Point
	}
	subset := sel.Preset.Cases(s).Callgrind
	if use.Named {
		subset.Forms, subset.Values = nil, nil
	}
	for i := range cases {
		c := &cases[i]
		form, _ := s.Form(c.Form) // the case was made from it
		largest := c.N == last.N && slices.Equal(c.Set, last.Set)
		explained := largest && (first && len(sel.Scenarios) > 0 || use.Named || preset != quickPreset.Name)
		c.Simulate = c.Simulate && use.Has(Simulator)
		c.Profile = explained && use.Has(Profiles)
		c.Trace = c.Profile && c.Simulate
		c.Curve = explained && c.Simulate && !form.Vector && !form.Parallel && (s.MissCurve && preset != quickPreset.Name || preset == fullPreset.Name)
		c.Callgrind = use.Has(Callgrind) && (subset.has(*c, largest) || largest && (use.Named || preset == fullPreset.Name))
		if !use.Has(Frames) {
			c.FrameBudget = 0
		}
		if use.Has(Machine) && len(c.Set) == 0 {
			c.Traffic = s.Streams[c.Form]
		}
	}
}

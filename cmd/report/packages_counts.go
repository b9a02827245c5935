package main

import (
	"fmt"
	"slices"
	"strings"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/bench/runner"
	"example.com/dodbench/internal/plumbing/group"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/internal/suite/catalog"
)

// countingInstruments returns those that a run of packages uses besides the clock. One that
// this machine lacks is an error if it was asked for by name, and otherwise noted in m.
func (f *selectionFlags) countingInstruments(m *rundir.Manifest) ([]string, error) {
	chosen, err := catalog.ChooseInstruments(f.instruments)
	if err != nil {
		return nil, err
	}
	var usable []string
	for _, name := range catalog.InstrumentNames() {
		why := whyNot(name, m.Geometry)
		switch forAnyone := slices.Contains(cacheInstruments, name); {
		case !chosen.Has(name):
		case slices.Contains(f.instruments, name) && !forAnyone:
			return nil, fmt.Errorf("--instrument %s is for the suite; other packages have clock, %s", name, strings.Join(cacheInstruments, ", "))
		case chosen.Named && why != nil:
			return nil, fmt.Errorf("--instrument %s: %w", name, why)
		case !forAnyone:
		case why != nil:
			m.Skipped = append(m.Skipped, lackOf(name, why))
		default:
			usable = append(usable, name)
		}
	}
	return usable, nil
}

// addCounts has an instrument count some cases of each package that can be built for it.
// One that cannot, such as a package with cgo for the simulator, is still timed.
func (c *runCommand) addCounts(m *rundir.Manifest, programs *runner.Programs, instrument string) error {
	named := len(c.selection.instruments) > 0
	asking := askFor(instrument, m.Cases, named || m.Preset == "full")
	c.PrintErrf("Building for the instrument %s, which --instrument clock leaves out.\n", instrument)
	unbuilt := map[string]bool{}
	for _, cases := range group.By(asking, func(c suite.Case) string { return c.Package }) {
		err := programs.AddInstruments(c.Context(), cases)
		if err != nil && (named || c.Context().Err() != nil) {
			return err
		} else if err != nil {
			unbuilt[cases[0].Package] = true
			m.Skipped = append(m.Skipped, lackOf(instrument+" for "+cases[0].Package, err))
		}
	}
	for i, c := range asking {
		if !unbuilt[c.Package] {
			m.Cases[i] = c
		}
	}
	return nil
}

// askFor returns a copy of cases in which some ask for an instrument: all of them, or
// those at the largest point of each scenario, where the layout of data matters most.
func askFor(instrument string, cases []suite.Case, all bool) []suite.Case {
	largest := map[string]suite.Point{}
	for _, c := range cases {
		if c.N >= largest[c.Scenario].N {
			largest[c.Scenario] = c.Point
		}
	}
	cases = slices.Clone(cases)
	for i := range cases {
		c := &cases[i]
		atLargest := c.String() == largest[c.Scenario].String()
		if instrument == catalog.Callgrind {
			c.Callgrind = all || atLargest
		} else {
			c.Simulate, c.Trace, c.Curve = all || atLargest, atLargest, atLargest
		}
	}
	return cases
}

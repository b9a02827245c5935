package main

import (
	"fmt"

	"github.com/spf13/pflag"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/cli/suggest"
	"example.com/dodbench/internal/instrument"
	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/instrument/callgrind"
	"example.com/dodbench/internal/instrument/counters"
	"example.com/dodbench/internal/instrument/probe"
	"example.com/dodbench/internal/report/findings"
	"example.com/dodbench/internal/suite/catalog"
)

// whyNot returns why an instrument cannot be used here and how to get it, or nil.
func whyNot(instrument string, g cachesim.Geometry) error {
	switch instrument {
	case catalog.Callgrind:
		return callgrind.Instrument{}.Available(g)
	case catalog.Counters:
		_, err := counters.Available()
		return err
	}
	return nil
}

// plan fills in a manifest's cases and instruments. One that this machine lacks
// is an error if it was asked for by name, and is otherwise mentioned once.
func (f *selectionFlags) plan(m *rundir.Manifest, sel catalog.Selection) (err error) {
	use := &sel.Instruments
	if *use, err = catalog.ChooseInstruments(f.instruments); err != nil {
		return err
	}
	var lacking []string
	for _, name := range catalog.InstrumentNames() {
		if !use.Has(name) {
			continue
		}
		if err := whyNot(name, m.Geometry); err != nil && use.Named {
			return fmt.Errorf("--instrument %s: %w", name, err)
		} else if err != nil {
			use.Without, lacking = append(use.Without, name), append(lacking, lackOf(name, err))
		}
	}
	if m.Plan, err = sel.Plan(); err != nil {
		return err
	}
	m.Skipped = append(m.Skipped, lacking...)
	if use.Has(catalog.Counters) {
		m.Counters = "hardware"
		if m.CounterUnits, err = counters.Available(); err != nil {
			return err
		}
	}
	if use.Has(catalog.Profiles) {
		m.ProfileTime = sel.Preset.ProfileTime
	}
	if use.Has(catalog.Machine) {
		m.Probes = new(probe.NewPlan(m.Machine.Caches, sel.Memory, m.Preset == "quick"))
		m.Probes.Ceilings, m.Probes.CeilingTime = findings.CeilingsOf(m.Plan, m.Probes.Cores), m.SampleTime
	}
	return nil
}

// lackOf says that an instrument is missing, and why.
func lackOf(instrument string, why error) string {
	if instrument == catalog.Counters {
		instrument = "hardware counters"
	}
	return fmt.Sprintf("No %s: %v.", instrument, why)
}

var cacheInstruments = []string{catalog.Simulator, catalog.Callgrind}

// cacheInstrument returns the instrument of report cache, and refuses flags that it cannot serve.
func cacheInstrument(name string, flags *pflag.FlagSet) (instrument.Instrument, error) {
	switch name {
	case catalog.Simulator:
		return cachesim.Instrument{}, nil
	case catalog.Callgrind:
		for _, flag := range []string{"profile", "lines", "curve", "l2"} {
			if flags.Changed(flag) {
				return nil, fmt.Errorf("--%s works only with the simulator; callgrind gives totals, for L1 and the last level", flag)
			}
		}
		return callgrind.Instrument{}, nil
	}
	return nil, suggest.Unknown("instrument", name, cacheInstruments)
}

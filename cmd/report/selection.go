package main

import (
	"errors"
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/instrument/machine"
	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/results/stats"
	"example.com/dodbench/internal/suite/catalog"
)

// fewestSamples is one more than an interval needs. With that many it is not uselessly wide.
const fewestSamples = stats.FewestRounds + 1

// selectionFlags say what a new run measures.
type selectionFlags struct {
	*pflag.FlagSet
	preset                                     string
	scenarios, forms, sizes, sets, instruments []string
	samples                                    int
	frameBudget                                time.Duration
	geometry                                   func() (cachesim.Geometry, error)
}

func newSelectionFlags() *selectionFlags {
	f := &selectionFlags{FlagSet: pflag.NewFlagSet("selection", pflag.ContinueOnError)}
	f.StringVar(&f.preset, "preset", "default", "how much to measure: `NAME` is quick, default or full")
	f.StringSliceVar(&f.scenarios, "scenario", nil, "measure only these scenarios (`NAME,...`)")
	f.StringSliceVar(&f.forms, "form", nil, "measure only these forms (`NAME,...`)")
	f.StringArrayVar(&f.sizes, "size", nil, "measure only these of the preset's sizes (`N,...`)")
	f.StringArrayVar(&f.sets, "set", nil, "measure your own n, seed or parameter in place of the sweeps, "+
		"or in a frame with between=MiB of other work (`KEY=VALUE,...`; repeatable)")
	f.IntVar(&f.samples, "samples", 0, "take `N` samples of everything, at least 4, and more of what stays in doubt (default the preset's)")
	f.DurationVar(&f.frameBudget, "frame-budget", 0, "count a tick as a spike if it takes longer than this (default each scenario's)")
	f.StringSliceVar(&f.instruments, "instrument", nil, "use only these besides the clock: "+strings.Join(catalog.InstrumentNames(), ", ")+" (`NAME,...`; default all that are available)")
	f.geometry = cachesim.GeometryFlags(f.FlagSet)
	return f
}

// manifest returns the run that the flags describe, apart from its build.
func (f *selectionFlags) manifest() (rundir.Manifest, error) {
	m, sel, err := f.sampling()
	if err == nil {
		err = f.plan(&m, sel)
	}
	return m, err
}

// sampling returns a manifest that says how to measure, and not yet what.
func (f *selectionFlags) sampling() (rundir.Manifest, catalog.Selection, error) {
	sel, err := f.selection()
	if err != nil {
		return rundir.Manifest{}, sel, err
	}
	m := rundir.Manifest{
		Started: time.Now(), Machine: machine.Host(), Preset: sel.Preset.Name,
		Samples: sel.Preset.Samples, SampleTime: sel.Preset.SampleTime, FrameTicks: sel.Preset.FrameTicks,
		MostSamples: sel.Preset.MostSamples, SettleTime: sel.Preset.SettleTime,
	}
	if f.Changed("samples") {
		if m.Samples = f.samples; m.Samples < fewestSamples || m.Samples > 1000 {
			return m, sel, fmt.Errorf("--samples goes from %d, the fewest that give a useful interval, to 1000", fewestSamples)
		}
	}
	m.Geometry, err = f.geometry()
	return m, sel, err
}

func (f *selectionFlags) selection() (catalog.Selection, error) {
	sel := catalog.Selection{Scenarios: f.scenarios, Forms: f.forms, Memory: machine.SpareMemory(), FrameBudget: f.frameBudget}
	if f.frameBudget < 0 {
		return sel, errors.New("--frame-budget cannot be negative")
	}
	var err error
	if sel.Preset, err = catalog.FindPreset(f.preset); err != nil {
		return sel, err
	}
	for _, list := range f.sizes {
		sizes, err := parseSizes(list)
		if err != nil {
			return sel, fmt.Errorf("--size %s: %w", list, err)
		}
		for _, n := range sizes {
			if n != float64(int(n)) {
				return sel, fmt.Errorf("--size %s: a size is a whole number", list)
			}
			sel.Sizes = append(sel.Sizes, int(n))
		}
	}
	sel.Set, err = parseSets(f.sets)
	return sel, err
}

// grouped matches a list that could be one number with separators, as the
// report writes them. Powers of two, such as 256,512, are taken for a list.
var grouped = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+$`)

func parseList(list string) ([]float64, error) {
	var values []float64
	for text := range strings.SplitSeq(list, ",") {
		v, err := human.ParseNumber(text)
		if err != nil {
			return nil, err
		}
		values = append(values, v)
	}
	return values, nil
}

// parseSizes is parseList for numbers of entities.
func parseSizes(list string) ([]float64, error) {
	sizes, err := parseList(list)
	if grouped.MatchString(list) && slices.ContainsFunc(sizes, func(n float64) bool { return bits.OnesCount(uint(n)) != 1 }) {
		return nil, fmt.Errorf("commas separate values; write %s for one size, or repeat the flag for several", strings.ReplaceAll(list, ",", ""))
	}
	return sizes, err
}

// parseSets returns each key's values, ascending and each once.
func parseSets(sets []string) (map[string][]float64, error) {
	values := map[string][]float64{}
	for _, set := range sets {
		key, list, ok := strings.Cut(set, "=")
		if !ok {
			return nil, fmt.Errorf("--set %s: write KEY=VALUE, such as n=5000 or hurt=1,10", set)
		}
		parse := parseList
		if key == "n" {
			parse = parseSizes
		}
		parsed, err := parse(list)
		if err != nil {
			return nil, fmt.Errorf("--set %s: %w", set, err)
		}
		values[key] = append(values[key], parsed...)
		slices.Sort(values[key])
		values[key] = slices.Compact(values[key])
	}
	return values, nil
}

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/gate/measure"
	"example.com/dodbench/internal/gate/suitegate"
	"example.com/dodbench/internal/plumbing/retry"
	"example.com/dodbench/internal/plumbing/scratch"
	"example.com/dodbench/internal/results/stats"
	"example.com/dodbench/internal/suite/catalog"
	"example.com/dodbench/internal/tools/neighbor"
)

// A part is one claim about the gate, and how it is tried.
type part struct {
	name, title string
	edits       func(context.Context, *study) ([]edit, error)
	repeats     int // comparisons of each edit
	timed       bool
	loaded      bool    // another process keeps the machine busy
	mayMiss     float64 // the share of the plants that the target lets go
}

func parts() []part {
	these := func(edits ...edit) func(context.Context, *study) ([]edit, error) {
		return func(context.Context, *study) ([]edit, error) { return edits, nil }
	}
	const repeats = 20
	return []part{
		{name: "work", title: "2% more work", edits: these(moreWork()...), repeats: 1},
		{name: "struct", title: "A hot struct grown past a cache line", edits: these(grownStructs()...), repeats: 1},
		{name: "allocation", title: "One allocation per tick", edits: these(extraAllocations()...), repeats: 1},
		{name: "harmless", title: "Harmless edits", edits: these(harmlessEdits()...), repeats: 1},
		{name: "heap", title: "Harmless edits of the heap", edits: these(heapEdits()...), repeats: 1},
		{name: "held-out", title: "Harmless edits, held out", edits: these(heldOutEdits()...), repeats: 1},
		{name: "identical", title: "Identical code", edits: these(edit{name: "none"}), repeats: repeats, timed: true},
		{name: "loaded", title: "Identical code, under load", edits: these(edit{name: "none"}), repeats: repeats, timed: true, loaded: true},
		{name: "slowdown", title: "25% slower, unseen by counts", edits: calibratedSlowdown, repeats: repeats, timed: true, mayMiss: 0.05},
	}
}

// A study compares edited copies of the suite with one copy that is left alone.
type study struct {
	log      *logbook
	most     int // comparisons in a part
	progress io.Writer

	scratch *scratch.Dir
	config  measure.Config
	options gate.Options
	base    *measure.Side
}

// open copies the suite, so that nothing changes under the study.
func (s *study) open(ctx context.Context, root string) (err error) {
	if s.scratch, err = scratch.New(); err != nil {
		return err
	}
	preset := catalog.GatePreset()
	s.config = measure.Defaults()
	s.config.Patterns, s.config.Harness = []string{suitegate.Package}, suitegate.Harness(preset.Name)
	s.config.SampleTime, s.config.Progress = preset.SampleTime, io.Discard
	if file := gate.FindSettings(root); file != "" {
		if s.options.Settings, err = gate.ReadSettings(file); err != nil {
			return err
		}
	}
	if err := copySuite(root, s.folder("old"), nil); err != nil {
		return err
	}
	s.base, err = s.build(ctx, "old", &s.config)
	return err
}

func (s *study) folder(name string) string { return s.scratch.Join(name) }

func (s *study) build(ctx context.Context, name string, c *measure.Config) (*measure.Side, error) {
	return measure.Build(ctx, measure.Source{Name: name, Dir: s.folder(name), Env: []string{"GOWORK=off"}}, c)
}

func (s *study) close() (err error) {
	if s.base != nil {
		err = s.base.Close()
	}
	return errors.Join(err, s.scratch.Close())
}

// run makes the comparisons of a part that the logbook lacks.
func (s *study) run(ctx context.Context, p part) error {
	edits, err := p.edits(ctx, s)
	if err != nil {
		return err
	}
	for i, e := range edits {
		var numbers []int
		for number := i * p.repeats; number < min((i+1)*p.repeats, s.most); number++ {
			if !s.log.has(p.name, number) {
				numbers = append(numbers, number)
			}
		}
		if numbers == nil {
			continue
		}
		if err := s.try(ctx, p, e, numbers); err != nil {
			return fmt.Errorf("%s, %s: %w", p.name, e.name, err)
		}
	}
	return nil
}

// try builds an edit once, and compares it with the base as often as it has numbers.
func (s *study) try(ctx context.Context, p part, e edit, numbers []int) (err error) {
	if err := errors.Join(retry.RemoveAll(s.folder("new")), copySuite(s.folder("old"), s.folder("new"), e.changes)); err != nil {
		return err
	}
	edited, err := s.build(ctx, "new", &s.config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, edited.Close()) }()
	if p.loaded {
		stop, err := neighbor.Start(ctx)
		if err != nil {
			return err
		}
		defer stop()
	}
	options := s.options
	options.CountsOnly = !p.timed
	for _, number := range numbers {
		const recountEvery = 5
		if number%recountEvery == 0 {
			edited.Forget()
		}
		begun := time.Now()
		outcome, err := measure.Compare(ctx, s.base, edited, &s.config, options)
		if err != nil {
			return err
		}
		t := newTrial(p, number, e, outcome.Report, time.Since(begun))
		fmt.Fprintln(s.progress, t)
		if err := s.log.add(t, outcome); err != nil {
			return err
		}
	}
	return nil
}

// calibratedSlowdown returns the edit that adds a quarter to a tick on this machine.
func calibratedSlowdown(ctx context.Context, s *study) (edits []edit, err error) {
	c := s.config
	c.Bench, c.Samples = slowedPattern, 40
	side, err := s.build(ctx, "old", &c)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, side.Close()) }()
	outcome, err := measure.Compare(ctx, side, side, &c, gate.Options{})
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(outcome.Report.Rows, func(row gate.Row) bool { return row.Unit == unitTime })
	if at < 0 {
		return nil, fmt.Errorf("%s could not be timed", slowedForm)
	}
	const slowdown = 0.25
	return []edit{slowedDown(int(slowdown * outcome.Report.Rows[at].Old.Median / rootTime() / rootsPerLink))}, nil
}

var lastRoot float64

// rootTime returns the nanoseconds of one square root in a chain.
func rootTime() float64 {
	const samples, links = 101, 20_000
	var times []float64
	for range samples {
		begun, x := time.Now(), lastRoot
		for range links {
			x += 2
			for range rootsPerLink {
				x = math.Sqrt(x)
			}
		}
		lastRoot, times = x, append(times, float64(time.Since(begun))/(links*rootsPerLink))
	}
	return stats.Summarize(times).Median
}

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/gate/measure"
	"example.com/dodbench/internal/gate/suitegate"
	"example.com/dodbench/internal/plumbing/retry"
	"example.com/dodbench/internal/plumbing/scratch"
	"example.com/dodbench/internal/suite/catalog"
	"example.com/dodbench/internal/tools/neighbor"
)

// A study compares edited copies of the suite with one copy that is left alone.
type study struct {
	log      *logbook
	most     int    // comparisons in a part
	shards   int    // among which the timed parts deal the preset
	loads    []load // those to try
	progress io.Writer

	scratch *scratch.Dir
	config  measure.Config
	options gate.Options
	bases   map[string]*measure.Side // by the pattern of their benchmarks
}

// open copies the suite, so that nothing changes under the study.
func (s *study) open(root string) (err error) {
	if s.scratch, err = scratch.New(); err != nil {
		return err
	}
	preset := catalog.GatePreset()
	s.config, s.bases = measure.Defaults(), map[string]*measure.Side{}
	s.config.Patterns, s.config.Harness = []string{suitegate.Package}, suitegate.Harness(preset.Name)
	s.config.SampleTime, s.config.Progress, s.config.MeasureIdentical = preset.SampleTime, io.Discard, true
	s.config.Second /= 10 // which saves hours, and is only noisier: no edit has rare work
	if file := gate.FindSettings(root); file != "" {
		if s.options.Settings, err = gate.ReadSettings(file); err != nil {
			return err
		}
	}
	return copyModule(root, s.scratch.Join("old"), nil)
}

// build returns the base, which the study closes, and an edited copy, which the caller does.
func (s *study) build(ctx context.Context, e edit, c *measure.Config) (base, edited *measure.Side, err error) {
	build := func(name string) (*measure.Side, error) {
		return measure.Build(ctx, measure.Source{Name: name, Dir: s.scratch.Join(name), Env: []string{"GOWORK=off"}}, c)
	}
	if base = s.bases[c.Bench]; base == nil {
		if base, err = build("old"); err != nil {
			return nil, nil, err
		}
		s.bases[c.Bench] = base
	}
	err = errors.Join(retry.RemoveAll(s.scratch.Join("new")), copyModule(s.scratch.Join("old"), s.scratch.Join("new"), e.changes))
	if err == nil {
		edited, err = build("new")
	}
	return base, edited, err
}

func (s *study) close() (err error) {
	for _, base := range s.bases {
		err = errors.Join(err, base.Close())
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
		numbers := map[load][]int{}
		for _, l := range p.loads() {
			for number := i * p.repeats; number < min((i+1)*p.repeats, s.most); number++ {
				if slices.Contains(s.loads, l) && !s.log.has(p.name+string(l), number) {
					numbers[l] = append(numbers[l], number)
				}
			}
		}
		if len(numbers) == 0 {
			continue
		}
		if err := s.try(ctx, p, e, numbers); err != nil {
			return fmt.Errorf("%s, %s: %w", p.name, e.name, err)
		}
	}
	return nil
}

// try builds an edit once, and compares it with the base as often as it has numbers.
func (s *study) try(ctx context.Context, p part, e edit, numbers map[load][]int) (err error) {
	c := s.config
	c.Bench = cmp.Or(p.bench, c.Bench)
	base, edited, err := s.build(ctx, e, &c)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, edited.Close()) }()
	options := s.options
	if options.CountsOnly = !p.timed; p.threshold > 0 {
		options.Settings.Threshold = &p.threshold
	}
	for _, l := range p.loads() {
		if l == loaded && numbers[l] != nil { // it is the last
			stop, err := neighbor.Start(ctx)
			if err != nil {
				return err
			}
			defer stop()
		}
		for _, number := range numbers[l] {
			const recountEvery = 20
			if number%recountEvery == 0 {
				edited.Forget()
			}
			begun := time.Now()
			outcome, err := measure.Compare(ctx, base, edited, p.config(c, number, s.shards), options)
			if err != nil {
				return err
			}
			t := trial{Part: p.name + string(l), Number: number, Edit: e.name, Seconds: time.Since(begun).Seconds()}
			t.judgeSuite(p, e, outcome.Report)
			if err := s.keep(t, outcome); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *study) keep(t trial, outcome *measure.Outcome) error {
	fmt.Fprintln(s.progress, t)
	return s.log.add(t, outcome)
}

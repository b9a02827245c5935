package classroom

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/bench/runner"
	"example.com/dodbench/internal/instrument/timer"
	"example.com/dodbench/internal/plumbing/retry"
	"example.com/dodbench/internal/plumbing/scratch"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/internal/suite/suitesource"
	"example.com/dodbench/internal/testbin/gotool"
)

const samples = 6 // of every form; those in doubt get more

// A Bench measures with the suite's own source, which it builds once. Its methods
// are not for concurrent use.
type Bench struct {
	// Budget is the time that a measurement spends timing. Starting each sample comes on top.
	Budget time.Duration

	built    chan struct{} // closed when the fields below are set
	scratch  *scratch.Dir
	source   *suitesource.Source
	programs *runner.Programs
	err      error
}

// NewBench starts to build in the background, so that the first button is as quick
// as the others, and calls warn if that fails. The caller ends ctx, and then calls Close.
func NewBench(ctx context.Context, warn func(error)) *Bench {
	b := &Bench{Budget: 7 * time.Second, built: make(chan struct{})}
	go func() {
		defer close(b.built)
		if b.err = b.build(ctx); b.err != nil && ctx.Err() == nil {
			warn(b.err)
		}
	}()
	return b
}

func (b *Bench) build(ctx context.Context) (err error) {
	if b.scratch, err = scratch.New(); err != nil {
		return err
	}
	if b.source, err = suitesource.Unpack(ctx); err == nil {
		b.programs, err = runner.Build(ctx, b.source.Benchmarks)
	}
	if err == nil {
		err = b.programs.Link(ctx, samples)
	}
	if errors.Is(err, gotool.ErrNoGo) {
		return fmt.Errorf("%w, and start 'class serve' again", err)
	}
	return err
}

// Measure is a [Measure].
func (b *Bench) Measure(ctx context.Context, plan suite.Plan, progress func(int, string)) (run *rundir.Run, err error) {
	progress(0, "Building the benchmarks. The first time can take a minute.")
	select {
	case <-b.built:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if b.err != nil {
		return nil, b.err
	}
	progress(0, "Timing. Leave the machine alone.")
	dir := b.scratch.Join("run")
	defer func() { err = errors.Join(err, retry.RemoveAll(dir)) }()
	// Half of the budget is for the first rounds, and half of a turn is its warm-up.
	m := rundir.Manifest{
		Plan: plan, Samples: samples, SampleTime: b.Budget / time.Duration(4*samples*len(plan.Cases)),
		MostSamples: timer.MostLayouts, SettleTime: b.Budget / 2,
	}
	return b.programs.MeasureNew(ctx, dir, m, progressLines(progress))
}

// progressLines passes on the plain lines of a progress meter, such as " 40%  timing, round 5 of 10".
type progressLines func(percent int, status string)

func (report progressLines) Write(line []byte) (int, error) {
	number, status, _ := strings.Cut(string(line), "%")
	if percent, err := strconv.Atoi(strings.TrimSpace(number)); err == nil {
		report(percent, strings.TrimSpace(status))
	}
	return len(line), nil
}

// Close removes the programs and the samples.
func (b *Bench) Close() (err error) {
	<-b.built
	if b.programs != nil {
		err = b.programs.Close()
	}
	if b.source != nil {
		err = errors.Join(err, b.source.Close())
	}
	return errors.Join(err, b.scratch.Close())
}

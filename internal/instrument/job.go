package instrument

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"

	"golang.org/x/sync/errgroup"

	"example.com/dodbench/internal/testbin"
	"example.com/dodbench/internal/testbin/gotool"
)

// A Job counts every benchmark that a pattern selects.
type Job struct {
	Instrument Instrument
	Pattern    string // as for go test -bench
	Request           // for each benchmark, but for its name
	Parallel   int    // benchmarks at a time; 0 means one for each core

	Results  io.Writer // gets Go benchmark text, in the order of go test
	Messages io.Writer // gets the reason for each benchmark without a result

	// Observe, if not nil, gets each result after it is written.
	Observe func(gotool.Package, Result)
}

// A tally counts outcomes.
type tally struct{ counted, skipped, failed int }

// Run goes on after a failure. It returns an error if anything failed, or if nothing was counted.
func (j Job) Run(ctx context.Context, pkgs []gotool.Package) error {
	if err := j.Instrument.Available(j.Geometry); err != nil {
		return err
	}
	var t tally
	for _, pkg := range pkgs {
		if !pkg.HasTests {
			continue
		}
		err := j.runPackage(ctx, pkg, &t)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			t.failed++
			fmt.Fprintf(j.Messages, "%s: %v\n", pkg.ImportPath, err)
		}
	}
	switch {
	case t.failed > 0:
		return fmt.Errorf("%d failed, %d counted", t.failed, t.counted)
	case t.counted > 0:
		return nil
	case t.skipped > 0:
		return errors.New("nothing was counted: every benchmark that matches was skipped")
	}
	return NoMatchError(j.Pattern)
}

// NoMatchError returns the error for a pattern that selects no benchmark.
func NoMatchError(pattern string) error {
	return fmt.Errorf("no benchmark matches %q; go test -list Benchmark names them, "+
		"and build constraints may leave some out of the simulator's WebAssembly", pattern)
}

func (j Job) runPackage(ctx context.Context, pkg gotool.Package, t *tally) (err error) {
	program, err := j.Instrument.Build(ctx, pkg)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, program.Close()) }()
	benchmarks, listErr := program.List(ctx, testbin.Selection{Pattern: j.Pattern, Args: j.Args, Timeout: j.Timeout})
	if len(benchmarks) == 0 {
		return listErr
	}
	if _, err := io.WriteString(j.Results, program.Header(j.Geometry)); err != nil {
		return err
	}
	for _, pending := range j.start(ctx, program, benchmarks) {
		switch o := <-pending; {
		case ctx.Err() != nil:
		case o.err == nil:
			t.counted++
			if _, writeErr := fmt.Fprintln(j.Results, o.result); writeErr != nil {
				err = writeErr
			}
			if j.Observe != nil {
				j.Observe(pkg, o.result)
			}
		case errors.Is(o.err, testbin.ErrSkipped):
			t.skipped++
			fmt.Fprintln(j.Messages, o.err)
		default:
			t.failed++
			fmt.Fprintln(j.Messages, o.err)
		}
	}
	return errors.Join(listErr, err)
}

type outcome struct {
	result Result
	err    error
}

// start counts the benchmarks in the background. Each sends once on its channel.
func (j Job) start(ctx context.Context, program Program, benchmarks []testbin.Benchmark) []chan outcome {
	outcomes := make([]chan outcome, len(benchmarks))
	for i := range outcomes {
		outcomes[i] = make(chan outcome, 1)
	}
	var workers errgroup.Group
	workers.SetLimit(cmp.Or(j.Parallel, runtime.GOMAXPROCS(0)))
	go func() {
		for i, b := range benchmarks {
			if b.Err != nil {
				outcomes[i] <- outcome{err: fmt.Errorf("%s: %w", b.Name, b.Err)}
				continue
			}
			workers.Go(func() error {
				request := j.Request
				request.Bench = b.Name
				result, err := program.Count(ctx, request)
				outcomes[i] <- outcome{result, err}
				return nil
			})
		}
	}()
	return outcomes
}

package cachesim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/dodbench/internal/testbin/gotool"
)

// A Job simulates every benchmark that a pattern selects.
type Job struct {
	Pattern        string   // as for go test -bench
	Args           []string // further flags for the test binaries
	Geometry       Geometry
	Timeout        time.Duration // for each benchmark; 0 means no limit
	Parallel       int           // benchmarks at a time; 0 means one for each core
	Profile, Curve bool          // as in a Request

	Results  io.Writer // gets Go benchmark text, in the order of go test
	Messages io.Writer // gets the reason for each benchmark without a result

	// Observe, if not nil, gets each result after it is written.
	Observe func(gotool.Package, Result)
}

// A tally counts outcomes.
type tally struct{ simulated, skipped, failed int }

// Run goes on after a failure. It returns an error if anything failed, or if
// nothing was simulated.
func (j Job) Run(ctx context.Context, pkgs []gotool.Package) error {
	j.Geometry = cmp.Or(j.Geometry, DefaultGeometry())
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
		return fmt.Errorf("%d failed, %d simulated", t.failed, t.simulated)
	case t.simulated > 0:
		return nil
	case t.skipped > 0:
		return fmt.Errorf("nothing was simulated: every benchmark that matches was %w", ErrSkipped)
	}
	return fmt.Errorf("%w %q; go test -list Benchmark names them, and build constraints may leave some out of WebAssembly", ErrNoMatch, j.Pattern)
}

func (j Job) runPackage(ctx context.Context, pkg gotool.Package, t *tally) (err error) {
	prog, err := Build(ctx, pkg, Options{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, prog.Close()) }()
	benchmarks, listErr := prog.List(ctx, j.Pattern, j.Args, j.Timeout)
	if len(benchmarks) == 0 {
		return listErr
	}
	if err := prog.WriteHeader(j.Results, j.Geometry); err != nil {
		return err
	}
	for _, pending := range j.start(ctx, prog, benchmarks) {
		switch o := <-pending; {
		case ctx.Err() != nil:
		case o.err == nil:
			t.simulated++
			if _, writeErr := fmt.Fprintln(j.Results, o.result); writeErr != nil {
				err = writeErr
			}
			if j.Observe != nil {
				j.Observe(pkg, o.result)
			}
		case errors.Is(o.err, ErrSkipped):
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

// start runs the benchmarks in the background. Each sends once on its channel.
func (j Job) start(ctx context.Context, prog *Program, benchmarks []Benchmark) []chan outcome {
	outcomes := make([]chan outcome, len(benchmarks))
	for i := range outcomes {
		outcomes[i] = make(chan outcome, 1)
	}
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	if j.Parallel > 0 {
		workers.SetLimit(j.Parallel)
	}
	go func() {
		for i, b := range benchmarks {
			if b.Err != nil {
				outcomes[i] <- outcome{err: fmt.Errorf("%s: %w", b.Name, b.Err)}
				continue
			}
			workers.Go(func() error {
				result, err := prog.Run(ctx, Request{
					Bench: b.Name, Args: j.Args, Geometry: j.Geometry, Timeout: j.Timeout, Profile: j.Profile, Curve: j.Curve,
				})
				outcomes[i] <- outcome{result, err}
				return nil
			})
		}
	}()
	return outcomes
}

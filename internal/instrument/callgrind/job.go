package callgrind

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/testbin/gotool"
)

// A Job counts every benchmark that a pattern selects.
type Job struct {
	Pattern  string   // as for go test -bench
	Args     []string // further flags for the test binaries
	Geometry cachesim.Geometry
	Timeout  time.Duration // for each benchmark; 0 means no limit
	Parallel int           // benchmarks at a time; 0 means one for each core

	Results  io.Writer // gets Go benchmark text, in the order of go test
	Messages io.Writer // gets the reason for each benchmark without a result
}

// Run goes on after a failure. It returns an error if anything failed, or if
// nothing was counted.
func (j Job) Run(ctx context.Context, pkgs []gotool.Package) error {
	if err := cmp.Or(Available(), CheckGeometry(j.Geometry)); err != nil {
		return err
	}
	var counted, failed int
	for _, pkg := range pkgs {
		if !pkg.HasTests {
			continue
		}
		results, failures := j.runPackage(ctx, pkg)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		for _, err := range failures {
			fmt.Fprintf(j.Messages, "%s: %v\n", pkg.ImportPath, err)
		}
		counted, failed = counted+results, failed+len(failures)
	}
	if failed > 0 {
		return fmt.Errorf("%d failed, %d counted", failed, counted)
	}
	if counted == 0 {
		return fmt.Errorf("no benchmark matches %q, or all that do were skipped; go test -list Benchmark names them", j.Pattern)
	}
	return nil
}

func (j Job) runPackage(ctx context.Context, pkg gotool.Package) (counted int, failures []error) {
	fail := func(err error) {
		if err != nil {
			failures = append(failures, err)
		}
	}
	prog, err := Build(ctx, pkg)
	if err != nil {
		return 0, []error{err}
	}
	defer func() { fail(prog.Close()) }()
	names, err := prog.List(ctx, j.Pattern, j.Args, j.Timeout)
	if err != nil {
		fail(fmt.Errorf("running one op of each benchmark, to find them: %w", err))
	}
	if len(names) > 0 {
		fail(prog.WriteHeader(j.Results, j.Geometry))
	}
	var workers errgroup.Group
	workers.SetLimit(cmp.Or(j.Parallel, runtime.GOMAXPROCS(0)))
	turn := make(chan struct{})
	close(turn)
	for _, name := range names {
		mine, next := turn, make(chan struct{})
		turn = next
		workers.Go(func() error {
			defer close(next)
			result, err := prog.Run(ctx, Request{Bench: name, Args: j.Args, Geometry: j.Geometry, Timeout: j.Timeout})
			<-mine
			if err == nil {
				counted++
				_, err = fmt.Fprintln(j.Results, result)
			}
			fail(err)
			return nil
		})
	}
	_ = workers.Wait() // none returns an error
	return counted, failures
}

package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/cli/progress"
	"example.com/dodbench/internal/instrument/machine"
	"example.com/dodbench/internal/instrument/probe"
	"example.com/dodbench/internal/suite"
)

// A Job takes the samples that a run lacks.
type Job struct {
	*Programs
	Run      *rundir.Run
	Store    *rundir.Writer
	Timeout  time.Duration // for one sample
	Progress io.Writer

	meter  *progress.Meter
	prober *probe.Prober // made when it is first needed
	failed sync.Map      // of the tasks' keys
}

// Measure goes on after a benchmark fails, and records the failure in the run.
// It returns an error only if it is canceled, or cannot store a sample.
func (j *Job) Measure(ctx context.Context) error {
	contests, profiling := j.contests(), singleTasks(j.Run, rundir.LinesFile, "profiling")
	recording, distributing := frameTasks(j.Run), distributionTasks(j.Run)
	var counted []task
	for _, c := range counting {
		counted = append(counted, singleTasks(j.Run, c.file, c.phase)...)
	}
	total := timingGuess(j.Run, contests)
	for _, t := range slices.Concat(profiling, recording, distributing, counted) {
		total += t.guess
	}
	for _, allowed := range allowances(j.Run, contests) {
		total += allowed.guess(j.Run)
	}
	if needsOptimizing(j.Run) {
		total += optimizingGuess
	}
	debug.FreeOSMemory() // now, and not in the background of a sample
	j.meter = progress.New(j.Progress, total)
	defer j.meter.Close()

	if needsOptimizing(j.Run) {
		if err := j.optimize(ctx, profiling); err != nil {
			return err
		}
		profiling = nil
	}
	contests = j.withPrograms(contests)
	if err := j.timeAll(ctx, contests); err != nil {
		return err
	}
	j.prober = nil // others may need its memory
	if err := j.settleAll(ctx, contests); err != nil {
		return err
	}
	if err := j.takeGroups(ctx, slices.Concat(recording, profiling, distributing)); err != nil {
		return err
	}
	return j.countAll(ctx, counted)
}

// takeGroups takes samples that need the machine to themselves.
func (j *Job) takeGroups(ctx context.Context, tasks []task) error {
	for _, group := range groups(tasks, processesThatFit) {
		if err := j.takeAll(ctx, group); err != nil {
			return err
		}
	}
	return nil
}

// MeasureNew makes a whole run in a new folder, for a caller that has no use for one with failures.
func (p *Programs) MeasureNew(ctx context.Context, dir string, m rundir.Manifest, progress io.Writer) (run *rundir.Run, err error) {
	const timeout = 5 * time.Minute
	m.Started, m.Machine, m.Build = time.Now(), machine.Host(), p.Build
	store, err := rundir.Create(dir, m)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	if run, err = rundir.Open(dir); err != nil {
		return nil, err
	}
	job := Job{Programs: p, Run: run, Store: store, Timeout: timeout, Progress: progress}
	if err := job.Measure(ctx); err != nil {
		return nil, err
	}
	if run, err = rundir.Open(dir); err == nil && len(run.Failures) > 0 {
		err = fmt.Errorf("%s failed: %s", run.Failures[0].Benchmark, run.Failures[0].Message)
	}
	return run, err
}

func (j *Job) step(phase string, guess time.Duration) {
	if guess > 0 {
		j.meter.Step(phase, guess)
	}
}

// An outcome is a sample, or why there is none.
type outcome struct {
	sample
	failure error
}

// takeAll takes the samples of one of [groups], but for benchmarks that have failed before.
func (j *Job) takeAll(ctx context.Context, group []task) error {
	due := slices.DeleteFunc(slices.Clone(group), func(t task) bool { _, failed := j.failed.Load(t.key()); return failed })
	var outcomes []outcome
	if len(due) == 1 && !due[0].isPass() {
		s, failure := j.take(ctx, due[0])
		outcomes = []outcome{{s, failure}}
	} else {
		outcomes = j.takePasses(ctx, due)
	}
	for i, o := range outcomes {
		var err error
		if o.failure == nil {
			err = o.save(j.Store, due[i])
		} else {
			err = j.fail(ctx, due[i], o.failure)
		}
		if err != nil {
			return err
		}
	}
	for _, t := range group {
		j.step(t.phase, t.guess)
	}
	return nil
}

// countAll uses every core: counts do not depend on what else runs.
func (j *Job) countAll(ctx context.Context, tasks []task) error {
	if len(tasks) == 0 {
		return nil
	}
	group, ctx := errgroup.WithContext(ctx)
	largest := slices.MaxFunc(tasks, func(a, b task) int { return a.N - b.N })
	group.SetLimit(min(runtime.GOMAXPROCS(0), processesThatFit(largest.N)))
	for _, t := range tasks {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return j.takeAll(ctx, []task{t})
		})
	}
	return group.Wait()
}

// processesThatFit returns how many benchmarks of n entities may be in memory at a time.
func processesThatFit(n int) int {
	const fixedBytes, bytesPerEntity, ifUnknown = 64 << 20, 700, 1 << 30
	return max(1, int(cmp.Or(machine.SpareMemory(), ifUnknown)/(fixedBytes+uint64(n)*bytesPerEntity)))
}

// fail records why a task has no sample. A benchmark that fails natively is left alone from then on.
func (j *Job) fail(ctx context.Context, t task, failure error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if j.of(t.Case).counters[t.file] == nil {
		j.failed.Store(t.key(), true)
	}
	message := strings.TrimLeft(strings.TrimPrefix(failure.Error(), t.Name()), ": ")
	j.meter.Say(fmt.Sprintf("FAIL %s: %s", t.Name(), message))
	return j.Store.Fail(rundir.Failure{Benchmark: t.Name(), Package: t.Package, File: t.file, Message: message})
}

// args returns the flags of the test binary for a case.
func (j *Job) args(c suite.Case) []string {
	if c.Benchmark != "" {
		return j.Run.Args
	}
	return []string{"-" + suite.CaseFlag + "=" + c.Name()}
}

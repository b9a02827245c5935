package runner

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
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
}

// Measure goes on after a benchmark fails, and records the failure in the run.
// It returns an error only if it is canceled or cannot store a sample.
func (j *Job) Measure(ctx context.Context) error {
	timed := slices.Concat(timedTasks(j.Run, rundir.TimingFile, "timing"), timedTasks(j.Run, rundir.FramesFile, "recording frames"),
		singleTasks(j.Run, rundir.LinesFile, "profiling"), distributionTasks(j.Run))
	var simulated []task
	for _, c := range counting {
		simulated = append(simulated, singleTasks(j.Run, c.file, c.phase)...)
	}
	var total time.Duration
	for _, t := range slices.Concat(timed, simulated) {
		total += t.guess
	}
	debug.FreeOSMemory() // now, and not in the background of a sample
	j.meter = progress.New(j.Progress, total)
	defer j.meter.Close()

	failed := map[string]bool{}
	for _, group := range groups(timed, processesThatFit) {
		due := slices.DeleteFunc(slices.Clone(group), func(t task) bool { return failed[t.Name()] })
		for i, o := range j.takeGroup(ctx, due) {
			if err := j.store(ctx, due[i], o.sample, o.failure); err != nil {
				return err
			}
			failed[due[i].Name()] = o.failure != nil
		}
		for _, t := range group {
			j.meter.Step(t.phase, t.guess)
		}
	}
	j.prober = nil // the simulators may need its memory
	return j.simulate(ctx, slices.DeleteFunc(simulated, func(t task) bool { return failed[t.Name()] }))
}

// An outcome is a sample, or why there is none.
type outcome struct {
	sample
	failure error
}

func (j *Job) takeGroup(ctx context.Context, group []task) []outcome {
	if len(group) == 1 && !group[0].native() {
		s, failure := j.take(ctx, group[0])
		return []outcome{{s, failure}}
	}
	return j.takeTurns(ctx, group)
}

// simulate uses every core: counts do not depend on what else runs.
func (j *Job) simulate(ctx context.Context, tasks []task) error {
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
			s, failure := j.take(ctx, t)
			defer j.meter.Step(t.phase, t.guess)
			return j.store(ctx, t, s, failure)
		})
	}
	return group.Wait()
}

// processesThatFit returns how many benchmarks of n entities may be in memory at a time.
func processesThatFit(n int) int {
	const fixedBytes, bytesPerEntity, ifUnknown = 64 << 20, 700, 1 << 30
	return max(1, int(cmp.Or(machine.SpareMemory(), ifUnknown)/(fixedBytes+uint64(n)*bytesPerEntity)))
}

// store records the outcome of a task.
func (j *Job) store(ctx context.Context, t task, s sample, failure error) error {
	if failure == nil {
		return s.save(j.Store, t)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	message := strings.TrimLeft(strings.TrimPrefix(failure.Error(), t.Name()), ": ")
	j.meter.Say(fmt.Sprintf("FAIL %s: %s", t.Name(), message))
	return j.Store.Fail(rundir.Failure{Benchmark: t.Name(), File: t.file, Message: message})
}

func caseArg(c suite.Case) string { return "-" + suite.CaseFlag + "=" + c.Name() }

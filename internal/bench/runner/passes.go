package runner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/instrument/timer"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/internal/testbin"
)

// takePasses runs the suite's harness once for each task, in a new process. Starting,
// setting up and exiting take longer than a pass, so the processes do those side by
// side. In between they warm up and measure one at a time, while the others wait.
func (j *Job) takePasses(ctx context.Context, group []task) []outcome {
	processes, outcomes := make([]*testbin.Process, len(group)), make([]outcome, len(group))
	reads := make([]func(timer.Sample) (sample, error), len(group))
	timer.OnEveryCore(len(group), func(i int) {
		t, binary := group[i], j.of(group[i].Case).timed
		var flags []string
		flags, reads[i] = j.pass(t, binary.Scratch.Join(fmt.Sprint("pass-", i)))
		flags = append(flags, "-"+suite.PauseFlag+"="+testbin.Asks+"paused")
		command := binary.Command(testbin.Exactly(t.Name()), slices.Concat(flags, j.args(t.Case))...)
		command.Timeout, command.Converses = j.Timeout, true
		processes[i] = testbin.Start(ctx, command)
		processes[i].Question()
	})
	for _, p := range processes {
		p.Answer("")
		p.Question()
	}
	timer.OnEveryCore(len(group), func(i int) {
		processes[i].Answer("")
		output, err := processes[i].Wait()
		if printed, err := timer.Read(group[i].Name(), output, err); err != nil {
			outcomes[i].failure = explain(group[i].Case, err, output)
		} else {
			outcomes[i].sample, outcomes[i].failure = reads[i](printed)
		}
	})
	return outcomes
}

// pass returns the flags of a task, and the function that makes its sample from what the
// process printed and wrote into files. Their paths begin with prefix.
func (j *Job) pass(t task, prefix string) (flags []string, read func(timer.Sample) (sample, error)) {
	flag := func(name string, value any) string { return fmt.Sprintf("-%s=%v", name, value) }
	if t.file == rundir.FramesFile {
		spikes, ticks := prefix+"-spikes.json", prefix+"-ticks.json"
		flags = []string{
			testbin.Ops(j.Run.FrameTicks), flag(suite.BudgetFlag, t.FrameBudget), flag(suite.SpikesFlag, spikes), flag(suite.TicksFlag, ticks),
		}
		return flags, func(printed timer.Sample) (sample, error) {
			detail, err := spikesLine(t.Name(), spikes, ticks)
			return sample{header: printed.Header(), line: printed.String(), detailFile: rundir.SpikesFile, detail: detail}, err
		}
	}
	cpu, allocations := prefix+"-cpu.pprof", prefix+"-allocs.pprof"
	flags = []string{flag("test.benchtime", j.Run.ProfileTime), flag(suite.CPUProfileFlag, cpu), flag(suite.AllocProfileFlag, allocations)}
	return flags, func(timer.Sample) (sample, error) { return j.readProfiles(t, cpu, allocations) }
}

func (j *Job) readProfiles(t task, cpuPath, allocPath string) (sample, error) {
	cpu, err1 := os.ReadFile(cpuPath)
	allocations, err2 := os.ReadFile(allocPath)
	if err := errors.Join(err1, err2, os.Remove(cpuPath), os.Remove(allocPath)); err != nil {
		return sample{}, err
	}
	lines, files, err := j.of(t.Case).module().FromPprof(t.Name(), cpu, allocations, suite.AllocProfileTicks)
	if err != nil {
		return sample{}, err
	}
	line, err := json.Marshal(lines)
	return sample{line: string(line), profiles: files}, err
}

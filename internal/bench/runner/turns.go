package runner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime"

	"golang.org/x/sync/errgroup"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/internal/testbin"
)

// takeTurns takes a sample of each task in a new process, so that each has a
// fresh heap and the luck of one placement in memory is averaged out.
//
// Starting, setting up and exiting take longer than measuring, so the processes
// do those side by side. In between they warm up and measure one at a time, while
// the others are blocked. That also brings the samples that are compared closer in time.
func (j *Job) takeTurns(ctx context.Context, group []task) []outcome {
	processes, outcomes := make([]*testbin.Process, len(group)), make([]outcome, len(group))
	reads := make([]func(*sample) error, len(group))
	onEveryCore(len(group), func(i int) {
		t := group[i]
		var flags []string
		flags, reads[i] = j.instrument(t, j.native.Scratch.Join(fmt.Sprint("turn-", i)))
		flags = append(flags, caseArg(t.Case), "-"+suite.PauseFlag, "-test.cpu=1")
		command := j.native.Command(testbin.Exactly(suite.Function(t.Scenario)), flags...)
		command.Timeout, command.Converses = j.Timeout, true
		processes[i] = testbin.Start(ctx, command)
		processes[i].Question()
	})
	for _, p := range processes {
		p.Answer("")
		p.Question()
	}
	onEveryCore(len(group), func(i int) {
		o := &outcomes[i]
		if o.sample, o.failure = resultOf(processes[i], group[i]); o.failure == nil {
			o.failure = reads[i](&o.sample)
		}
	})
	return outcomes
}

func onEveryCore(n int, do func(i int)) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		group.Go(func() error { do(i); return nil })
	}
	_ = group.Wait() // none fails
}

// resultOf lets a process end.
func resultOf(p *testbin.Process, t task) (sample, error) {
	p.Answer("")
	output, err := p.Wait()
	s, ok := parseOutput(output, t.Name())
	switch {
	case err != nil:
		return sample{}, testbin.Explain(err, output)
	case !ok:
		return sample{}, testbin.Explain(errors.New("it gave no result; if its scenario is new, run 'make generate'"), output)
	}
	return s, nil
}

// instrument returns the flags of a native task, and the function that adds to its
// sample what the process wrote into files. Their paths begin with prefix.
func (j *Job) instrument(t task, prefix string) (flags []string, read func(*sample) error) {
	flag := func(name string, value any) string { return fmt.Sprintf("-%s=%v", name, value) }
	length := func(value any) string { return flag("test.benchtime", value) }
	switch t.file {
	case rundir.FramesFile:
		spikes, ticks := prefix+"-spikes.json", prefix+"-ticks.json"
		flags = []string{length(fmt.Sprint(j.Run.FrameTicks, "x")), flag(suite.BudgetFlag, t.FrameBudget), flag(suite.SpikesFlag, spikes), flag(suite.TicksFlag, ticks)}
		return flags, func(s *sample) (err error) {
			s.detailFile = rundir.SpikesFile
			s.detail, err = spikesLine(t.Name(), spikes, ticks)
			return err
		}
	case rundir.LinesFile: // a pass of its own, because sampling slows the ticks down
		cpu, allocations := prefix+"-cpu.pprof", prefix+"-allocs.pprof"
		flags = []string{length(j.Run.ProfileTime), flag(suite.CPUProfileFlag, cpu), flag(suite.AllocProfileFlag, allocations)}
		return flags, func(s *sample) (err error) {
			*s, err = j.readProfiles(t, cpu, allocations)
			return err
		}
	}
	flags = []string{length(j.Run.SampleTime)}
	if t.Ticks > 0 {
		flags = []string{length(fmt.Sprint(t.Ticks, "x"))}
	}
	if j.Run.Counters != "" {
		flags = append(flags, flag(suite.CountersFlag, j.Run.Counters))
	}
	return flags, func(*sample) error { return nil }
}

func (j *Job) readProfiles(t task, cpuPath, allocPath string) (sample, error) {
	cpu, err1 := os.ReadFile(cpuPath)
	allocations, err2 := os.ReadFile(allocPath)
	if err := errors.Join(err1, err2, os.Remove(cpuPath), os.Remove(allocPath)); err != nil {
		return sample{}, err
	}
	lines, files, err := j.module().FromPprof(t.Name(), cpu, allocations, suite.AllocProfileTicks)
	if err != nil {
		return sample{}, err
	}
	line, err := json.Marshal(lines)
	return sample{line: string(line), profiles: files}, err
}

package runner

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/suite"
)

// A task is one sample to take.
type task struct {
	suite.Case
	file  string        // where the result goes, which also says how to measure
	phase string        // for the progress meter
	guess time.Duration // likewise
}

// Name returns the task's benchmark.
func (t task) Name() string {
	switch t.file {
	case rundir.MachineFile:
		return "the machine's probes"
	case rundir.DistributionFile:
		return "the distribution sweep"
	}
	return t.Case.Name()
}

// timedTasks returns the samples that a run lacks in TimingFile or FramesFile.
//
// Every round takes one sample of every case. A machine's speed drifts, so the
// forms that are compared with each other run back to back: a round shuffles the
// points, and then the forms within each point. A round of timings ends in one
// of the machine's probes, which are compared with them.
func timedTasks(run *rundir.Run, file, verb string) []task {
	var points [][]suite.Case
	index := map[string]int{}
	for _, c := range run.Cases {
		key := fmt.Sprint(c.Scenario, "/", c.Point)
		if _, ok := index[key]; !ok {
			index[key], points = len(points), append(points, nil)
		}
		points[index[key]] = append(points[index[key]], c)
	}
	rng := rand.New(rand.NewPCG(uint64(run.Started.UnixNano()), 0))
	var tasks []task
	for round := range run.Samples {
		phase := fmt.Sprintf("%s, round %d of %d", verb, round+1, run.Samples)
		for _, point := range rng.Perm(len(points)) {
			for _, form := range rng.Perm(len(points[point])) {
				if c := points[point][form]; run.Missing(file, c) >= run.Samples-round {
					tasks = append(tasks, task{c, file, phase, guess(run, file, c)})
				}
			}
		}
		if file == rundir.TimingFile && run.MissingProbes() >= run.Samples-round {
			tasks = append(tasks, task{file: rundir.MachineFile, phase: phase, guess: guess(run, rundir.MachineFile, suite.Case{})})
		}
	}
	return tasks
}

// native reports whether the task's sample comes from the native benchmarks.
func (t task) native() bool {
	return t.file == rundir.TimingFile || t.file == rundir.FramesFile || t.file == rundir.LinesFile
}

// rivals reports whether two tasks measure the same input in the same way and round.
func (t task) rivals(other task) bool {
	return t.file == other.file && t.phase == other.phase && t.Scenario == other.Scenario && t.N == other.N && slices.Equal(t.Set, other.Set)
}

// groups splits tasks into those that take turns: the forms of one point in one
// phase, as many as fit at its size. Any task that is not native is alone.
func groups(tasks []task, fit func(n int) int) [][]task {
	var all [][]task
	for len(tasks) > 0 {
		first, size := tasks[0], 1
		for most := min(len(tasks), fit(first.N)); first.native() && size < most; size++ {
			if !tasks[size].rivals(first) {
				break
			}
		}
		all, tasks = append(all, tasks[:size]), tasks[size:]
	}
	return all
}

// singleTasks returns what a run lacks in a file that has one sample of a case.
func singleTasks(run *rundir.Run, file, phase string) []task {
	var tasks []task
	for _, c := range run.Cases {
		if run.Missing(file, c) > 0 {
			tasks = append(tasks, task{c, file, phase, guess(run, file, c)})
		}
	}
	return tasks
}

// guess returns a typical duration of a task. Only the proportions matter.
func guess(run *rundir.Run, file string, c suite.Case) time.Duration {
	n := time.Duration(c.N)
	setUp := 8*time.Millisecond + n*200*time.Nanosecond
	switch file {
	case rundir.SimulatedFile:
		return (150*time.Millisecond + n*2*time.Microsecond) / time.Duration(runtime.GOMAXPROCS(0))
	case rundir.CallgrindFile:
		return (900*time.Millisecond + n*4*time.Microsecond) / time.Duration(runtime.GOMAXPROCS(0))
	case rundir.MachineFile:
		return 500*run.Probes.SampleTime + time.Duration(2*len(run.Probes.Ceilings))*run.Probes.CeilingTime
	case rundir.LinesFile:
		return 2*setUp + run.ProfileTime
	case rundir.FramesFile:
		return setUp + time.Duration(run.FrameTicks*c.Entities)*15*time.Nanosecond
	}
	return setUp + run.SampleTime
}

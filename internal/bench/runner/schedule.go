package runner

import (
	"fmt"
	"math/rand/v2"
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

// key tells benchmarks apart.
func (t task) key() [2]string { return [2]string{t.Package, t.Name()} }

// points groups cases by their input, in order.
func points(cases []suite.Case) (all [][]suite.Case) {
	index := map[string]int{}
	for _, c := range cases {
		key := fmt.Sprint(c.Scenario, "/", c.Point)
		if _, ok := index[key]; !ok {
			index[key], all = len(all), append(all, nil)
		}
		all[index[key]] = append(all[index[key]], c)
	}
	return all
}

// frameTasks returns the passes over frames that a run lacks. A machine's speed drifts,
// so each round shuffles the points, and then the forms within each point.
func frameTasks(run *rundir.Run) (tasks []task) {
	all := points(run.Cases)
	for round := range run.Samples {
		phase := fmt.Sprintf("recording frames, round %d of %d", round+1, run.Samples)
		for _, point := range rand.Perm(len(all)) {
			for _, form := range rand.Perm(len(all[point])) {
				if c := all[point][form]; run.Missing(rundir.FramesFile, c) >= run.Samples-round {
					tasks = append(tasks, task{c, rundir.FramesFile, phase, guess(run, rundir.FramesFile, c)})
				}
			}
		}
	}
	return tasks
}

// isPass reports whether the task is one of [Job.takePasses].
func (t task) isPass() bool { return t.file == rundir.FramesFile || t.file == rundir.LinesFile }

// rivals reports whether two tasks measure the same input in the same way and round.
func (t task) rivals(other task) bool {
	return t.file == other.file && t.phase == other.phase && t.Scenario == other.Scenario && t.N == other.N && slices.Equal(t.Set, other.Set)
}

// groups splits tasks into those that set up together: the forms of one point in one
// phase, as many as fit at its size. Any task that is no pass is alone.
func groups(tasks []task, fit func(n int) int) [][]task {
	var all [][]task
	for len(tasks) > 0 {
		first, size := tasks[0], 1
		for most := min(len(tasks), fit(first.N)); first.isPass() && size < most; size++ {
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

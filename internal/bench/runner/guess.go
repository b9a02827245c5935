package runner

import (
	"runtime"
	"time"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/suite"
)

// The guesses are typical durations, for the time left. Only their proportions matter.

func guess(run *rundir.Run, file string, c suite.Case) time.Duration {
	n := time.Duration(min(c.N, 1<<22))
	setUp := 8*time.Millisecond + n*200*time.Nanosecond
	switch file {
	case rundir.SimulatedFile:
		return (150*time.Millisecond + n*2*time.Microsecond) / time.Duration(runtime.GOMAXPROCS(0))
	case rundir.CallgrindFile:
		return (900*time.Millisecond + n*4*time.Microsecond) / time.Duration(runtime.GOMAXPROCS(0))
	case rundir.LinesFile:
		return 2*setUp + run.ProfileTime
	case rundir.FramesFile:
		return setUp + time.Duration(run.FrameTicks*c.Entities)*15*time.Nanosecond
	}
	return setUp + 2*run.SampleTime
}

func probesGuess(run *rundir.Run) time.Duration {
	if run.Probes == nil {
		return 0
	}
	return 500*run.Probes.SampleTime + time.Duration(2*len(run.Probes.Ceilings))*run.Probes.CeilingTime
}

// guess is that of one round.
func (rivals contest) guess(run *rundir.Run) (total time.Duration) {
	for _, c := range rivals {
		total += guess(run, rundir.TimingFile, c.Case)
	}
	return total
}

func timingGuess(run *rundir.Run, contests []contest) time.Duration {
	total := time.Duration(run.MissingProbes()) * probesGuess(run)
	for round := range run.Samples {
		for _, rivals := range contests {
			total += rivals.lacking(round).guess(run)
		}
	}
	return total
}

func settlingGuess(run *rundir.Run, contests []contest) (total time.Duration) {
	const typicalRounds = 4 // of a case, beyond those that all take
	if !run.Unsettled() {
		return 0
	}
	for _, rivals := range contests {
		total += time.Duration(min(typicalRounds, run.MostSamples-run.Samples)) * rivals.guess(run)
	}
	return min(total, run.SettleTime)
}

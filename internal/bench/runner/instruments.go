package runner

import (
	"context"
	"encoding/json"
	"os"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/instrument"
	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/instrument/callgrind"
	"example.com/dodbench/internal/instrument/hotlines"
	"example.com/dodbench/internal/instrument/probe"
	"example.com/dodbench/internal/suite"
)

// counting is the instruments that count, in the order in which a run uses them.
var counting = []struct {
	instrument.Instrument
	file, phase string
	wanted      func(suite.Case) bool
}{
	{cachesim.Instrument{}, rundir.SimulatedFile, "simulating caches", func(c suite.Case) bool { return c.Simulate }},
	{callgrind.Instrument{}, rundir.CallgrindFile, "running callgrind", func(c suite.Case) bool { return c.Callgrind }},
}

// take takes any sample but those of the timer and of [Job.takePasses].
func (j *Job) take(ctx context.Context, t task) (sample, error) {
	switch t.file {
	case rundir.MachineFile:
		return j.probeMachine(ctx)
	case rundir.DistributionFile:
		return j.sweepOnce(ctx)
	}
	return j.count(ctx, t)
}

func (j *Job) probeMachine(ctx context.Context) (sample, error) {
	if j.prober == nil {
		j.prober = probe.New(*j.Run.Probes)
	}
	lines, err := j.prober.Round(ctx)
	return sample{header: probe.Header(), line: lines}, err
}

func (j *Job) count(ctx context.Context, t task) (sample, error) {
	program := j.of(t.Case).counters[t.file]
	result, err := program.Count(ctx, instrument.Request{
		Bench: t.Name(), Args: j.args(t.Case), Geometry: j.Run.Geometry, Timeout: j.Timeout,
		Profile: t.Trace, Curve: t.Curve,
	})
	if err != nil {
		return sample{}, err
	}
	var lines []byte
	if simulated, ok := result.Detail.(cachesim.Result); ok && (t.Trace || t.Curve) {
		profile := j.of(t.Case).module().FromSimulation(simulated)
		profile.Benchmark = t.Subject()
		lines, err = json.Marshal(profile)
	}
	return sample{header: program.Header(j.Run.Geometry), line: result.String(), detailFile: rundir.LinesFile, detail: string(lines)}, err
}

// module returns the source of the benchmarks.
func (b *built) module() hotlines.Module {
	return hotlines.Module{Path: b.timed.ModulePath(), Files: os.DirFS(b.timed.ModuleDir)}
}

package runner

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"strings"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/instrument/callgrind"
	"example.com/dodbench/internal/instrument/hotlines"
	"example.com/dodbench/internal/instrument/probe"
)

// instruments take the samples of each file, other than those of [Job.takeTurns].
var instruments = map[string]func(*Job, context.Context, task) (sample, error){
	rundir.MachineFile:      (*Job).probeMachine,
	rundir.SimulatedFile:    (*Job).simulateOnce,
	rundir.CallgrindFile:    (*Job).runCallgrind,
	rundir.DistributionFile: (*Job).sweepOnce,
}

func (j *Job) take(ctx context.Context, t task) (sample, error) {
	return instruments[t.file](j, ctx, t)
}

func (j *Job) probeMachine(ctx context.Context, _ task) (sample, error) {
	if j.prober == nil {
		j.prober = probe.New(*j.Run.Probes)
	}
	lines, err := j.prober.Round(ctx)
	return sample{header: probe.Header(), line: lines}, err
}

func (j *Job) simulateOnce(ctx context.Context, t task) (sample, error) {
	result, err := j.simulated.Run(ctx, cachesim.Request{
		Bench: t.Name(), Args: []string{caseArg(t.Case)}, Geometry: j.Run.Geometry, Timeout: j.Timeout, Profile: t.Trace, Curve: t.Curve,
	})
	if err != nil {
		return sample{}, err
	}
	var header strings.Builder
	var lines []byte
	if t.Trace || t.Curve {
		lines, err = json.Marshal(j.module().FromSimulation(result))
	}
	err = errors.Join(err, j.simulated.WriteHeader(&header, j.Run.Geometry))
	return sample{header: header.String(), line: result.String(), detailFile: rundir.LinesFile, detail: string(lines)}, err
}

func (j *Job) runCallgrind(ctx context.Context, t task) (sample, error) {
	result, err := j.callgrind.Run(ctx, callgrind.Request{
		Bench: t.Name(), Args: []string{caseArg(t.Case)}, Geometry: j.Run.Geometry, Timeout: j.Timeout,
	})
	var header strings.Builder
	err = errors.Join(err, j.callgrind.WriteHeader(&header, j.Run.Geometry))
	return sample{header: header.String(), line: result.String()}, err
}

// module returns the source of the benchmarks.
func (p *Programs) module() hotlines.Module {
	return hotlines.Module{Path: p.pkg.ModulePath(), Files: os.DirFS(p.pkg.ModuleDir)}
}

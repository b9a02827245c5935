package labcheck

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/dodbench/internal/class/lab"
	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/testbin"
	"example.com/dodbench/internal/testbin/gotool"
)

// The measured game, as the grader's benchmark plays it. The judge refuses any other length.
const (
	fixedSeed      = 1
	roundTicks     = 4
	measuredRounds = 3
)

// counts are per tick.
type counts map[lab.Metric]float64

// A simulation is a program compiled for the simulator.
type simulation struct {
	*program
	wasm    *cachesim.Program
	starter *program
}

func (c *Checker) simulation(ctx context.Context, p, starter *program) (*simulation, error) {
	pkg := gotool.Package{ImportPath: graderPackage, Dir: filepath.Join(p.dir, "grader"), ModuleDir: p.dir, Workspace: gotool.Workspace{WorkDir: p.dir}, HasTests: true}
	wasm, err := cachesim.Build(ctx, pkg)
	if err != nil && strings.Contains(err.Error(), ".go:") {
		return nil, p.buildError(errors.New(withoutAdvice(err)))
	} else if err != nil {
		return nil, err
	}
	return &simulation{p, wasm, starter}, nil
}

func (s *simulation) close() { _ = s.wasm.Close() }

// withoutAdvice drops the simulator's last line, which is for authors of benchmarks.
func withoutAdvice(err error) string {
	text := strings.TrimPrefix(err.Error(), "BenchmarkMeasure: ")
	if end := strings.LastIndexByte(text, '\n'); end > 0 {
		return text[:end]
	}
	return text
}

const measuredFile = "measured"

func (s *simulation) run(ctx context.Context, seed uint64, profile bool) (cachesim.Result, error) {
	result, err := s.wasm.Run(ctx, cachesim.Request{
		Bench: "BenchmarkMeasure", Ops: measuredRounds, Geometry: cachesim.DefaultGeometry(), Timeout: 4 * s.timeout, Profile: profile,
		Args: []string{fmt.Sprint("-seed=", seed), "-out=/src/" + measuredFile},
	})
	switch {
	case errors.Is(err, testbin.ErrTimeout):
		err = faultf(TimedOut, "your code timed out in the simulator: it did not end within %v\n"+
			"Look for a loop over all entities inside another. On a very slow machine, raise --timeout.", 4*s.timeout)
	case err != nil:
		err = faultf(Panicked, "your code runs natively, but fails in the simulator, where it is WebAssembly\n%s", quote(withoutAdvice(err)))
	}
	return result, err
}

// measure returns the counts of a game whose own state the judge has accepted.
func (s *simulation) measure(ctx context.Context, seed uint64) (counts, error) {
	result, err := s.run(ctx, seed, false)
	if err != nil {
		return nil, err
	}
	transcript := filepath.Join(s.dir, measuredFile)
	first, err := s.starter.judge(ctx, "judge-measured", seed, transcript)
	switch {
	case err != nil:
		return nil, err
	case first != nil && first.Text == "":
		return nil, errors.New("the simulated run left half a transcript; is the disk full?")
	case first != nil:
		return nil, first.fault("That was in the simulated game, with " + first.game() + ". It takes a snapshot only after the last tick,\n" +
			"so Tick must do all of a tick's work, and do the same as WebAssembly as it does natively.")
	}
	text, err := os.ReadFile(transcript + ".allocs")
	if err != nil {
		return nil, err
	}
	allocations, err := strconv.ParseFloat(string(text), 64)
	return counts{
		lab.Misses:       result.L1 / roundTicks,
		lab.Mispredicts:  result.Mispredicts / roundTicks,
		lab.Instructions: result.Instructions / roundTicks,
		lab.Allocations:  allocations / (roundTicks * measuredRounds),
	}, err
}

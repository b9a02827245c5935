package cachesim

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/dodbench/internal/testbin"
	"example.com/dodbench/internal/testbin/gotool"
)

var buildKernels = sync.OnceValues(func() (*Program, error) {
	pkgs, err := gotool.Packages(context.Background(), "testdata", "", "./kernels")
	if err != nil {
		return nil, err
	}
	return Build(context.Background(), pkgs[0])
})

func kernels(t *testing.T) *Program {
	t.Helper()
	prog, err := buildKernels()
	if err != nil {
		t.Fatal(err)
	}
	return prog
}

// simulations lets tests share a run. It maps a request, as text, to a function.
var simulations sync.Map

func simulate(t *testing.T, req Request) Result {
	t.Helper()
	prog := kernels(t)
	run, _ := simulations.LoadOrStore(fmt.Sprint(req), sync.OnceValues(func() (Result, error) { return prog.Run(t.Context(), req) }))
	result, err := run.(func() (Result, error))()
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func checkNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 0.02*want {
		t.Errorf("%s: got %v, want %v within 2%%", what, got, want)
	}
}

func TestArithmetic(t *testing.T) {
	const n, lines = 65536, 4096
	const unchecked = -1
	for name, want := range map[string]Result{
		// A line for each object, and one for every four interface values.
		"Pointers": {L1: 1.25 * n, L2: 1.25 * n, LL: unchecked, UsedBytes: 32},
		"Structs":  {L1: n, L2: n, LL: unchecked, UsedBytes: 24},
		"Columns":  {L1: 0.375 * n, L2: 0.375 * n, UsedBytes: 64},
		"Copy":     {L1: n, L2: n, UsedBytes: 64},
		"Clear":    {L1: 4 * n, L2: 4 * n, LL: 4 * n, UsedBytes: 64},

		"Resident":  {},
		"Periodic":  {L1: lines / 64, UsedBytes: 8},
		"Recursive": {L1: lines, UsedBytes: 8},
		"Scattered": {L1: 1 - 1.0/128, L2: 1 - 1.0/8, UsedBytes: 8},
		"Stream":    {L1: 1, L2: 1, LL: 1, UsedBytes: 8},

		"Style/loop":           {L1: lines, UsedBytes: 8},
		"Style/N/reset":        {L1: lines, UsedBytes: 8},
		"Style/N/no_reset":     {L1: lines, UsedBytes: 8},
		"Style/loop_paused":    {L1: lines, L2: unchecked, UsedBytes: 8},
		"Style/N/paused":       {L1: lines, L2: unchecked, UsedBytes: 8},
		"Style/parallel_(a|b)": {L1: lines, L2: unchecked, UsedBytes: 8},
		"Style/temp_file":      {L1: lines, L2: unchecked, UsedBytes: 8},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := simulate(t, Request{Bench: "Benchmark" + name})
			checkNear(t, UnitL1, got.L1, want.L1)
			checkNear(t, UnitUsed, got.UsedBytes, want.UsedBytes)
			if want.L2 != unchecked {
				checkNear(t, UnitL2, got.L2, want.L2)
			}
			if want.LL != unchecked {
				checkNear(t, UnitLL, got.LL, want.LL)
			}
		})
	}
}

func TestColdMissesStandApart(t *testing.T) {
	got := simulate(t, Request{Bench: "BenchmarkTrickle"})
	checkNear(t, UnitCold, got.Cold, 1)
	if got.LL != 0 || !strings.Contains(got.Counts().String(), UnitCold) {
		t.Errorf("got %v", got)
	}
}

func TestWarmUpOutlastsFreshMemory(t *testing.T) {
	// The allocator and the collector add misses of their own.
	if got := simulate(t, Request{Bench: "BenchmarkAllocate"}); got.L1 < 512 || got.L1 > 1024 {
		t.Errorf("got %v", got)
	}
}

func TestGeometryAndArgs(t *testing.T) {
	// 512 KiB of data, in long lines and sets that are not a power of two in number.
	g := Geometry{Line: 128, L1: Level{Size: 48 << 10, Ways: 4}, L2: Level{Size: 384 << 10, Ways: 8}, LL: Level{Size: 3 << 20, Ways: 16}}
	got := simulate(t, Request{Bench: "BenchmarkStyle/loop", Args: []string{"-scale=2"}, Geometry: g})
	checkNear(t, UnitL1, got.L1, 4096)
	checkNear(t, UnitL2, got.L2, 4096)
	checkNear(t, UnitLL, got.LL, 0)
	checkNear(t, UnitUsed, got.UsedBytes, 16)
}

func TestRunsAreIdenticalEvenIfProfiled(t *testing.T) {
	prog := kernels(t)
	var results [2]Result
	var errs [2]error
	var wg sync.WaitGroup
	for i := range results {
		wg.Go(func() {
			results[i], errs[i] = prog.Run(t.Context(), Request{Bench: "BenchmarkGarbage", Profile: i == 1})
		})
	}
	wg.Wait()
	results[1].Lines, results[1].Samples = nil, nil
	if err := errors.Join(errs[:]...); err != nil || !reflect.DeepEqual(results[0], results[1]) || results[0].L1 == 0 {
		t.Errorf("got %v, %v", results, err)
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	for name, want := range map[string]string{
		"Bad/panic":   "panic: no fuel",
		"Bad/fatal":   "no wings",
		"Bad/skip":    "no runway",
		"Bad/exit":    "ended early",
		"Bad/memory":  "out of memory",
		"Bad/late":    "wrong sum",
		"Bad/break":   "without B.Loop() == false",
		"Bad/stopped": "timer stopped",
		"Bad/once":    "does not grow with b.N",
		"Bad/absent":  "no benchmark matches",
		"Style/N":     "no benchmark matches",
	} {
		_, err := kernels(t).Run(t.Context(), Request{Bench: "Benchmark" + name})
		if err == nil || !strings.HasPrefix(err.Error(), "Benchmark"+name+": ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

// A real overflow takes ten seconds to reach, so this starts from what wazero and Go then say.
func TestStackOverflowIsExplained(t *testing.T) {
	for log, cause := range map[string]string{"": "stack overflow", "fatal error: stack overflow\n": "exit code 2"} {
		if err := crashError(log, errors.New(cause)); !strings.Contains(err.Error(), "calls nest too deeply") {
			t.Errorf("got %v", err)
		}
	}
}

func TestSpinLoopIsStopped(t *testing.T) {
	prog := kernels(t)
	if _, err := prog.Run(t.Context(), Request{Bench: "BenchmarkSpin", Timeout: 100 * time.Millisecond}); !errors.Is(err, testbin.ErrTimeout) {
		t.Errorf("with a timeout: got %v", err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := prog.Run(ctx, Request{Bench: "BenchmarkSpin"}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("with a context: got %v", err)
	}
}

func TestList(t *testing.T) {
	for pattern, want := range map[string][]string{
		"Style/N|Resident":          {"Style/N/reset", "Style/N/no_reset", "Style/N/paused", "Resident"},
		"Style/loop paused":         {"Style/loop_paused"},
		"Resident/deeper":           nil,
		"Bad/(panic|fatal|it|fine)": {"Bad/panic!", "Bad/fatal!", "Bad/exit!", "Bad/fine"},
	} {
		benchmarks, err := kernels(t).List(t.Context(), testbin.Selection{Pattern: pattern})
		var got []string
		for _, b := range benchmarks {
			if b.Err != nil {
				b.Name += "!"
			}
			got = append(got, strings.TrimPrefix(b.Name, "Benchmark"))
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v; want %v", pattern, got, err, want)
		}
	}
	if _, err := kernels(t).List(t.Context(), testbin.Selection{Pattern: "("}); err == nil || !strings.Contains(err.Error(), "invalid regexp") {
		t.Errorf("bad pattern: got %v", err)
	}
	reserved := testbin.Selection{Pattern: ".", Args: []string{"-test.benchtime=5x"}}
	if _, err := kernels(t).List(t.Context(), reserved); err == nil || !strings.Contains(err.Error(), "leave out") {
		t.Errorf("reserved flag: got %v", err)
	}
}

func TestTextIsReadByBenchfmt(t *testing.T) {
	var text bytes.Buffer
	text.WriteString(kernels(t).Header(DefaultGeometry()))
	text.WriteString(Result{Name: "BenchmarkA/n=1", Ops: 8, L1: 1234567.5, L2: 12.345, LL: 1.0 / (1 << 20), UsedBytes: 24,
		Streamed: 5, Scattered: 6, TLB: 7, Instructions: 8, Mispredicts: 9}.Counts().String())

	r := benchfmt.NewReader(&text, "text")
	var result *benchfmt.Result
	for r.Scan() {
		if err, ok := r.Result().(*benchfmt.SyntaxError); ok {
			t.Fatal(err)
		}
		result, _ = r.Result().(*benchfmt.Result)
	}
	if result == nil || result.GetConfig("instrument") != "simulated cache" {
		t.Fatalf("got %v", result)
	}
	for unit, want := range map[string]float64{UnitL1: 1234567.5, UnitL2: 12.345, UnitLL: 1.0 / (1 << 20), UnitUsed: 24,
		UnitStreamed: 5, UnitScattered: 6, UnitTLB: 7, UnitInstructions: 8, UnitMispredicts: 9} {
		got, _ := result.Value(unit)
		checkNear(t, unit, got, want)
		if better := r.Units().GetBetter(unit); (better == 0) != (unit == UnitStreamed) || (better > 0) != (unit == UnitUsed) {
			t.Errorf("%s: better is %d", unit, better)
		}
	}
}

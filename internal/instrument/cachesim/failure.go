package cachesim

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/dodbench/internal/testbin"
)

const (
	useNative   = "measure it natively with go test -bench, and its misses with report cache --instrument callgrind (Linux)"
	guestLimits = "If it passes with go test -bench, it needs something that WebAssembly lacks here " +
		"(network, processes, environment variables, files outside the module, a real clock): " + useNative
)

func anyFailed(benchmarks []testbin.Benchmark) bool {
	return slices.ContainsFunc(benchmarks, testbin.Benchmark.Failed)
}

func skipError(log string) error {
	return fmt.Errorf("%w by the benchmark itself%s\nIf it runs on this machine, %s", testbin.ErrSkipped, testbin.Quote(log), useNative)
}

func failError(log string) error {
	return fmt.Errorf("the benchmark failed%s\n%s", testbin.Quote(log), guestLimits)
}

func timeoutError(limit time.Duration) error {
	return fmt.Errorf("%w after %v\nAllow more time with --timeout, or use a smaller input. "+
		"The simulator has one thread, so a loop that waits for another goroutine must call runtime.Gosched", testbin.ErrTimeout, limit)
}

func cannotRunError(err error) error {
	return fmt.Errorf("the package cannot run as WebAssembly: %w\nInstead, %s", err, useNative)
}

// crashError explains a guest that ended early, having printed log.
func crashError(log string, err error) error {
	for _, sign := range []string{"fatal error: out of memory", "runtime: out of memory", "runtime: cannot allocate memory"} {
		if strings.Contains(log, sign) {
			return errors.New("out of memory: WebAssembly has 4 GiB at most\nUse a smaller input, or " + useNative)
		}
	}
	if strings.HasPrefix(fmt.Sprint(err), "stack overflow") || strings.Contains(log, "fatal error: stack overflow") {
		return errors.New("stack overflow: its calls nest too deeply\nIf the recursion does end, use a smaller input, or " + useNative)
	}
	advice := guestLimits
	if strings.Contains(log, "makeslice: ") || strings.Contains(log, "growslice: ") {
		advice = "A slice of 4 GiB or more is out of memory in WebAssembly. Use a smaller input, or " + useNative
	}
	for _, sign := range []string{"panic: ", "fatal error: "} {
		if at := strings.Index("\n"+log, "\n"+sign); at >= 0 {
			return fmt.Errorf("the benchmark crashed%s\n%s", testbin.Quote(log[at:]), advice)
		}
	}
	cause, _, _ := strings.Cut(fmt.Sprint(err), "\n")
	return fmt.Errorf("the test binary ended early (%s)%s\n%s", cause, testbin.Quote(log), advice)
}

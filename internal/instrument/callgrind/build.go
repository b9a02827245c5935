// Package callgrind counts the native instructions, cache misses and branch
// mispredictions of unmodified Go benchmarks, with valgrind's tool of that name.
//
// The test binary is built with a few hooks laid over package testing. They
// switch the simulation on after the set-up, dump the counts whenever the timer
// starts or stops, and ask this process after each round of ops how many to run
// next. Rounds are sized by instructions and never by time, so counts repeat.
package callgrind

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"sync"

	"example.com/dodbench/internal/instrument"
	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/plumbing/must"
	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/testbin"
	"example.com/dodbench/internal/testbin/gotool"
)

// Instrument is callgrind.
type Instrument struct{}

// Name is that of an [instrument.Instrument].
func (Instrument) Name() string { return results.Callgrind }

// Available is that of an [instrument.Instrument].
func (Instrument) Available(g cachesim.Geometry) error { return cmp.Or(Installed(), checkGeometry(g)) }

// Installed returns nil, or why valgrind cannot run here and how to get it.
func Installed() error {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		return errors.New("valgrind needs Linux on amd64 or arm64; a virtual machine, a container or WSL 2 will do")
	}
	if _, err := exec.LookPath("valgrind"); err != nil {
		return errors.New("valgrind was not found on PATH; install it, as with 'apt install valgrind' or 'dnf install valgrind'")
	}
	return nil
}

// A program is the benchmarks of one package, built for callgrind.
type program struct {
	*testbin.Binary
	valgrind string                 // its version, such as "valgrind-3.19.0"
	packed   func() (string, error) // the binary for a Request with a Packing
}

// Build is that of an [instrument.Instrument].
func (Instrument) Build(ctx context.Context, pkg gotool.Package) (instrument.Program, error) {
	if err := Installed(); err != nil {
		return nil, err
	}
	version, err := testbin.Run(ctx, testbin.Command{Args: []string{"valgrind", "--version"}})
	if err != nil {
		return nil, fmt.Errorf("valgrind --version: %w", testbin.Explain(err, version))
	}
	hooks := &testbin.Hooks{Instrument: "callgrind", Patches: patches, Files: map[string][]byte{}}
	for _, name := range []string{"callgrind.go", "callgrind_" + runtime.GOARCH + ".s"} {
		hooks.Files[name] = must.Get(hookFiles.ReadFile("hooks/" + name + ".txt"))
	}
	binary, err := testbin.Build(ctx, pkg, testbin.Options{Flags: []string{"-ldflags=-w"}, Hooks: hooks})
	if err != nil {
		return nil, err
	}
	p := &program{Binary: binary, valgrind: strings.TrimSpace(version)}
	p.packed = sync.OnceValues(p.writePacked)
	return p, nil
}

//go:embed hooks
var hookFiles embed.FS

// patches call the hooks from testing's benchmark.go.
var patches = []testbin.Patch{
	{Before: "b.loop.i &^= loopPoisonTimer", After: "b.loop.i &^= loopPoisonTimer; callgrindStarted()"},
	{Before: "b.duration += highPrecisionTimeSince(b.start)", After: "callgrindStopping(); b.duration += highPrecisionTimeSince(b.start)"},
	{Before: "b.netBytes = 0", After: "b.netBytes = 0; callgrindReset()"},
	{Before: "b.parallelism = 1", After: "b.parallelism = 1; callgrind.resets = 0"},
	{Before: "more = b.stopOrScaleBLoop()", After: "more = b.callgrindLoop()"},
	{Before: "d := b.benchTime.d", After: "b.callgrindCalls(); d := time.Duration(0)"},
}

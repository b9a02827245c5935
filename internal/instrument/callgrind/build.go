// Package callgrind counts the native instructions, cache misses and branch
// mispredictions of unmodified Go benchmarks, with valgrind's tool of that name.
//
// The test binary is built with a few hooks laid over package testing. They
// switch the simulation on after the set-up, dump the counts whenever the timer
// starts or stops, and ask this process after each round of ops how many to run
// next. Rounds are sized by instructions and never by time, so counts repeat.
package callgrind

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"example.com/dodbench/internal/testbin/gotool"
)

// Available returns nil, or why callgrind cannot run here and how to get it.
func Available() error {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		return errors.New("valgrind needs Linux on amd64 or arm64; a virtual machine, a container or WSL 2 will do")
	}
	if _, err := exec.LookPath("valgrind"); err != nil {
		return errors.New("valgrind was not found on PATH; install it, as with 'apt install valgrind' or 'dnf install valgrind'")
	}
	return nil
}

// A Program is the benchmarks of one package, built for callgrind. It is safe
// for concurrent use.
type Program struct {
	Package   gotool.Package
	GoVersion string
	Valgrind  string // its version, such as "valgrind-3.19.0"

	scratch string
	packed  func() (string, error) // the binary for Request.Packed
}

// Build compiles the benchmarks of pkg. The caller closes the result.
func Build(ctx context.Context, pkg gotool.Package) (*Program, error) {
	if err := Available(); err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "dodbench-callgrind-")
	if err != nil {
		return nil, err
	}
	p := &Program{Package: pkg, scratch: scratch}
	p.packed = sync.OnceValues(p.writePacked)
	if err := p.compile(ctx); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

// Close removes the program.
func (p *Program) Close() error { return os.RemoveAll(p.scratch) }

const binaryName = "benchmarks"

func (p *Program) binary() string { return filepath.Join(p.scratch, binaryName) }

func (p *Program) compile(ctx context.Context) (err error) {
	output := func(env []string, program string, args ...string) (string, error) {
		cmd := exec.CommandContext(ctx, program, args...)
		cmd.Dir = p.Package.WorkDir
		cmd.Env = slices.Concat(cmd.Environ(), p.Package.Env, env)
		out, err := cmd.Output()
		if exit, ok := errors.AsType[*exec.ExitError](err); ok {
			err = fmt.Errorf("%s %s: %w\n%s", filepath.Base(program), args[0], err, strings.TrimSpace(string(exit.Stderr)))
		}
		return strings.TrimSpace(string(out)), err
	}
	if p.Valgrind, err = output(nil, "valgrind", "--version"); err != nil {
		return err
	}
	toolchain, err := output(nil, "go", "env", "GOVERSION", "GOROOT")
	if err != nil {
		return err
	}
	var root string
	p.GoVersion, root, _ = strings.Cut(toolchain, "\n")
	// The go command refuses an overlay inside the module cache, which is where
	// a downloaded toolchain lies. Through a link, it is somewhere else.
	link := filepath.Join(p.scratch, "goroot")
	if err := os.Symlink(root, link); err != nil {
		return err
	}
	overlay, err := p.writeOverlay(filepath.Join(link, "src", "testing"))
	if err != nil {
		return err
	}
	env := []string{"GOROOT=" + link, "GOTOOLCHAIN=local", "GOOS=linux", "GOARCH=" + runtime.GOARCH}
	_, err = output(env, filepath.Join(root, "bin", "go"), "test", "-c", "-trimpath", "-vet=off", "-ldflags=-w",
		"-tags="+p.Package.Tags, "-overlay="+overlay, "-o", p.binary(), p.Package.ImportPath)
	return err
}

//go:embed hooks
var hooks embed.FS

// patches call the hooks from testing's benchmark.go, and move no line of it.
var patches = []struct{ before, after string }{
	{"b.loop.i &^= loopPoisonTimer", "b.loop.i &^= loopPoisonTimer; callgrindStarted()"},
	{"b.duration += highPrecisionTimeSince(b.start)", "callgrindStopping(); b.duration += highPrecisionTimeSince(b.start)"},
	{"b.netBytes = 0", "b.netBytes = 0; callgrindReset()"},
	{"b.parallelism = 1", "b.parallelism = 1; callgrind.resets = 0"},
	{"more = b.stopOrScaleBLoop()", "more = b.callgrindLoop()"},
	{"d := b.benchTime.d", "b.callgrindCalls(); d := time.Duration(0)"},
}

// patch fails unless every hook has its one place: without one, the counts would be wrong.
func patch(source string) (string, error) {
	for _, p := range patches {
		if n := strings.Count(source, p.before); n != 1 {
			return "", fmt.Errorf("its package testing has %q %d times, and not once", p.before, n)
		}
		source = strings.Replace(source, p.before, p.after, 1)
	}
	return source, nil
}

// writeOverlay returns a file for the go command's -overlay flag.
func (p *Program) writeOverlay(testingDir string) (string, error) {
	original, err := os.ReadFile(filepath.Join(testingDir, "benchmark.go"))
	if err != nil {
		return "", err
	}
	patched, err := patch(string(original))
	if err != nil {
		return "", fmt.Errorf("callgrind cannot find the timed region with %s: %w; use Go 1.26 or 1.27", p.GoVersion, err)
	}
	files := map[string][]byte{"benchmark.go": []byte(patched)}
	for _, name := range []string{"callgrind.go", "callgrind_" + runtime.GOARCH + ".s"} {
		if files[name], err = hooks.ReadFile("hooks/" + name + ".txt"); err != nil {
			return "", err
		}
	}
	replace := map[string]string{}
	for name, text := range files {
		replace[filepath.Join(testingDir, name)] = filepath.Join(p.scratch, name)
		if err := os.WriteFile(filepath.Join(p.scratch, name), text, 0o666); err != nil {
			return "", err
		}
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replace})
	path := filepath.Join(p.scratch, "overlay.json")
	return path, errors.Join(err, os.WriteFile(path, overlay, 0o666))
}

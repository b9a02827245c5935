// Package testbin builds, lists and runs the test binary of a package. Everything
// that measures native code goes through it, so that all measure the same code in
// the same surroundings.
//
//	gotool.Package ── Build ──> Binary ── List ──> benchmarks
//	                  (Hooks)      │
//	                             Start ──> Process <── questions and answers ──> caller
//
// An instrument that must follow a benchmark from inside lays [Hooks] over package
// testing, so the benchmark's own source stays as it is. The hooks ask the caller what
// to do next by printing a line, and wait for the answer on standard input.
//
// A process has a deadline, keeps the end of its output, has its temporary files
// removed with the binary, and dies with this process.
package testbin

import (
	"context"
	"errors"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/dodbench/internal/plumbing/scratch"
	"example.com/dodbench/internal/testbin/gotool"
)

// FileName is the last element of every Binary's Path.
const FileName = "bench.test.exe"

// Options adjust Build. The zero value builds what go test would.
type Options struct {
	Flags []string // for go test -c
	Hooks *Hooks
	// Overlay holds the texts to compile in place of some files, by their paths.
	Overlay map[string][]byte
}

// A Binary is the tests and benchmarks of one package, built for this machine. It
// is safe for concurrent use.
type Binary struct {
	gotool.Package
	Path      string
	GoVersion string // of the toolchain that built it
	// Scratch holds the binary, and is for any file that should go with it.
	Scratch *scratch.Dir

	goRoot       string
	builder      gotool.Package // as the hooks need it
	overlayFlags []string
}

// Build compiles the tests of pkg. The caller closes the result.
func Build(ctx context.Context, pkg gotool.Package, o Options) (*Binary, error) {
	dir, err := scratch.New()
	if err != nil {
		return nil, err
	}
	b := &Binary{Package: pkg, Path: dir.Join(FileName), Scratch: dir}
	if err := b.compile(ctx, o); err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

func (b *Binary) compile(ctx context.Context, o Options) (err error) {
	if b.GoVersion, err = b.Getenv(ctx, "GOVERSION"); err != nil {
		return err
	}
	if b.goRoot, err = b.Getenv(ctx, "GOROOT"); err != nil {
		return err
	}
	b.builder = b.Package
	overlay := map[string][]byte{}
	maps.Copy(overlay, o.Overlay)
	if o.Hooks != nil {
		if b.builder.Workspace, err = b.addHooks(ctx, o.Hooks, overlay); err != nil {
			return err
		}
	}
	if b.overlayFlags, err = b.layOver(overlay); err != nil {
		return err
	}
	return b.Rebuild(ctx, b.Path, o.Flags...)
}

// Rebuild writes another binary of the package with the same hooks and overlay, and other flags for go test -c.
func (b *Binary) Rebuild(ctx context.Context, path string, flags ...string) error {
	return gotool.BuildTest(ctx, b.builder, gotool.Native, path, slices.Concat(flags, b.overlayFlags)...)
}

// Close removes the binary. No process of it may be running.
func (b *Binary) Close() error { return b.Scratch.Close() }

// Command returns how to run the benchmarks that match a pattern, and no test, in
// the package's folder as go test does.
func (b *Binary) Command(pattern string, args ...string) Command {
	return Command{
		Args: slices.Concat([]string{b.Path}, args, []string{"-test.run=^$", "-test.bench=" + pattern}),
		Dir:  b.Dir,
		// With -trimpath, runtime.GOROOT knows only what the environment says.
		Env: slices.Concat([]string{"GOROOT=" + b.goRoot}, b.Env, b.Scratch.Env()),
	}
}

// Exactly returns the pattern for one benchmark and its sub-benchmarks.
func Exactly(name string) string {
	return "^" + strings.ReplaceAll(regexp.QuoteMeta(name), "/", "$/^") + "$"
}

// Ops returns the flag that runs each benchmark for so many ops.
func Ops(n int) string { return "-test.benchtime=" + strconv.Itoa(n) + "x" }

// Debug returns a GODEBUG variable that adds some settings to the user's.
func Debug(settings string) string {
	return "GODEBUG=" + strings.TrimPrefix(os.Getenv("GODEBUG")+","+settings, ",")
}

// Package runner measures the cases of a plan and stores the samples in a run.
//
// It builds once. It then takes timings in rounds, each sample in a process of
// its own while all others wait, and only afterward starts the simulator
// and callgrind.
package runner

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/instrument"
	"example.com/dodbench/internal/instrument/machine"
	"example.com/dodbench/internal/plumbing/child"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/internal/testbin"
	"example.com/dodbench/internal/testbin/gotool"
)

// Programs are the benchmarks of one package, built for each instrument.
type Programs struct {
	Build rundir.Build

	native   *testbin.Binary
	sweeper  string                        // empty unless AddDistribution was called
	counters map[string]instrument.Program // by the file of their counts
}

// Build compiles the benchmarks of pkg for timing. The caller closes the result.
func Build(ctx context.Context, pkg gotool.Package) (*Programs, error) {
	native, err := testbin.Build(ctx, pkg, testbin.Options{})
	if err != nil {
		return nil, err
	}
	p := &Programs{native: native, counters: map[string]instrument.Program{}}
	hash, err1 := hashFile(native.Path)
	settings, err2 := speedSettings(native.Path)
	if err := errors.Join(err1, err2); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	p.Build = rundir.Build{Go: native.GoVersion, Binary: hash, Env: settings}
	p.Build.Commit, p.Build.Modified = commit(ctx, pkg.ModuleDir)
	return p, nil
}

func hashFile(path string) (string, error) {
	data, err := os.ReadFile(path)
	return fmt.Sprintf("%x", sha256.Sum256(data)), err
}

// AddInstruments also builds the benchmarks for the instruments that some cases ask for.
func (p *Programs) AddInstruments(ctx context.Context, cases []suite.Case) error {
	for _, c := range counting {
		if !slices.ContainsFunc(cases, c.wanted) {
			continue
		}
		program, err := c.Build(ctx, p.native.Package)
		if err != nil {
			return fmt.Errorf("building for the instrument %q, which --instrument can leave out of a new run: %w", c.Name(), err)
		}
		p.counters[c.file] = program
	}
	return nil
}

// commit returns "" without git or outside a checkout.
func commit(ctx context.Context, dir string) (hash string, modified bool) {
	git := func(args ...string) string {
		out, err := child.Command(ctx, "git", append([]string{"-C", dir}, args...)...).Output()
		if err != nil {
			return ""
		}
		return strings.TrimSpace(string(out))
	}
	return git("rev-parse", "HEAD"), git("status", "--porcelain", "--", ".") != ""
}

// CheckContinues returns an error unless samples taken now are comparable with
// those that a run already has.
func (p *Programs) CheckContinues(m rundir.Manifest, here machine.Facts) error {
	var change string
	switch then := m.Machine; {
	case then.CPU != here.CPU || then.Threads != here.Threads || then.OS != here.OS:
		change = fmt.Sprintf("it was started on %s (%s, %d threads), and this is %s (%s, %d threads)",
			then.CPU, then.OS, then.Threads, here.CPU, here.OS, here.Threads)
	case m.Build.Go != p.Build.Go:
		change = fmt.Sprintf("it was built with %s, and this is %s", m.Build.Go, p.Build.Go)
	case !maps.Equal(m.Build.Env, p.Build.Env):
		change = fmt.Sprintf("it was started with %s, and this has %s", m.Build.Settings(), p.Build.Settings())
	case m.Build.Binary != p.Build.Binary:
		change = "the benchmarks' code has changed since it was started"
	case p.Build.Sweeper != "" && m.Build.Sweeper != p.Build.Sweeper:
		change = "the code of decas has changed since it was started"
	default:
		return nil
	}
	return fmt.Errorf("cannot continue the run: %s; its samples are intact, and new ones need a new run", change)
}

// Close removes the programs.
func (p *Programs) Close() error {
	err := p.native.Close()
	for _, program := range p.counters {
		err = errors.Join(err, program.Close())
	}
	return err
}

// Package runner measures the cases of a plan and stores the samples in a run.
//
//	timing.go        rounds of the timer: first for every case, then where a ratio is in doubt
//	optimize.go      the build with the run's own profiles
//	passes.go        ticks one by one, and profiles
//	distribution.go  the game across processes
//	instruments.go   the simulator and callgrind, on every core, once all timing is over
//
// Every sample is stored as it is taken, and what a run still lacks follows from
// its folder alone. So a run that was interrupted can go on.
package runner

import (
	"cmp"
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
	"example.com/dodbench/internal/instrument/timer"
	"example.com/dodbench/internal/plumbing/child"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/internal/testbin"
	"example.com/dodbench/internal/testbin/gotool"
)

// Programs are the benchmarks of some packages, built for each instrument.
type Programs struct {
	Build rundir.Build

	packages []*built
	sweeper  string // empty unless AddDistribution was called
}

// built is one package of Programs.
type built struct {
	timed     *timer.Program
	optimized *timer.Program                // nil unless a job needed it
	counters  map[string]instrument.Program // by the file of their counts
}

// Build compiles the benchmarks of one or more packages for timing. The caller closes the result.
func Build(ctx context.Context, pkgs ...gotool.Package) (*Programs, error) {
	p := &Programs{}
	for _, pkg := range pkgs {
		if err := p.add(ctx, pkg); err != nil {
			return nil, errors.Join(err, p.Close())
		}
	}
	p.Build.Commit, p.Build.Modified = commit(ctx, cmp.Or(pkgs[0].ModuleDir, pkgs[0].Dir))
	return p, nil
}

func (p *Programs) add(ctx context.Context, pkg gotool.Package) error {
	timed, err := timer.Build(ctx, pkg)
	if err != nil {
		return err
	}
	p.packages = append(p.packages, &built{timed: timed, counters: map[string]instrument.Program{}})
	hash, err := hashFile(timed.Path)
	if err != nil {
		return err
	}
	if p.Build.Binary != "" {
		hash = fmt.Sprintf("%x", sha256.Sum256([]byte(p.Build.Binary+hash)))
	}
	p.Build.Go, p.Build.Binary = timed.GoVersion, hash
	p.Build.Env, err = speedSettings(timed.Path)
	return err
}

// of returns the package of a case. The suite's cases name none, and it is the only one.
func (p *Programs) of(c suite.Case) *built {
	return p.packages[max(0, slices.IndexFunc(p.packages, func(b *built) bool { return b.timed.ImportPath == c.Package }))]
}

// List returns the selected benchmarks of each package, by its import path.
func (p *Programs) List(ctx context.Context, s testbin.Selection) (map[string][]testbin.Benchmark, error) {
	all := map[string][]testbin.Benchmark{}
	for _, b := range p.packages {
		found, err := b.timed.List(ctx, s)
		if err != nil {
			return nil, fmt.Errorf("finding the benchmarks of %s: %w", b.timed.ImportPath, err)
		}
		all[b.timed.ImportPath] = found
	}
	return all, nil
}

// Link makes the layouts for some rounds now, and not when they are first needed.
func (p *Programs) Link(ctx context.Context, rounds int) (err error) {
	for _, b := range p.packages {
		err = cmp.Or(err, b.timed.Link(ctx, rounds))
	}
	return err
}

func hashFile(path string) (string, error) {
	data, err := os.ReadFile(path)
	return fmt.Sprintf("%x", sha256.Sum256(data)), err
}

// AddInstruments also builds the benchmarks for the instruments that some cases ask for.
func (p *Programs) AddInstruments(ctx context.Context, cases []suite.Case) error {
	for _, c := range cases {
		for _, i := range counting {
			b := p.of(c)
			if !i.wanted(c) || b.counters[i.file] != nil {
				continue
			}
			program, err := i.Build(ctx, b.timed.Package)
			if err != nil {
				return fmt.Errorf("building for the instrument %q, which --instrument can leave out of a new run: %w", i.Name(), err)
			}
			b.counters[i.file] = program
		}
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
func (p *Programs) Close() (err error) {
	for _, b := range p.packages {
		err = errors.Join(err, b.timed.Close())
		if b.optimized != nil {
			err = errors.Join(err, b.optimized.Close())
		}
		for _, program := range b.counters {
			err = errors.Join(err, program.Close())
		}
	}
	return err
}

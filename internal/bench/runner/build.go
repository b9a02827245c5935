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
	"os/exec"
	"path/filepath"
	"strings"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/instrument/callgrind"
	"example.com/dodbench/internal/instrument/machine"
	"example.com/dodbench/internal/plumbing/retry"
	"example.com/dodbench/internal/testbin/gotool"
)

// Programs are the benchmarks of one package, built for each instrument.
type Programs struct {
	Build rundir.Build

	pkg       gotool.Package
	scratch   string
	native    string
	sweeper   string             // empty unless AddDistribution was called
	simulated *cachesim.Program  // nil if nothing is to be simulated
	callgrind *callgrind.Program // nil unless AddCallgrind was called
}

// Build compiles the benchmarks of pkg. The caller closes the result.
func Build(ctx context.Context, pkg gotool.Package, simulate bool) (*Programs, error) {
	scratch, err := os.MkdirTemp("", "dodbench-")
	if err != nil {
		return nil, err
	}
	p := &Programs{pkg: pkg, scratch: scratch, native: filepath.Join(scratch, "benchmarks.exe")}
	if err := p.compile(ctx, simulate); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

func (p *Programs) compile(ctx context.Context, simulate bool) error {
	if err := gotool.BuildTest(ctx, p.pkg, gotool.Native, p.native); err != nil {
		return err
	}
	hash, err := hashFile(p.native)
	if err != nil {
		return err
	}
	p.Build = rundir.Build{Binary: hash}
	p.Build.Commit, p.Build.Modified = commit(ctx, p.pkg.ModuleDir)
	if p.Build.Env, err = speedSettings(p.native); err != nil {
		return err
	}
	if p.Build.Go, err = gotool.Version(ctx, p.pkg.WorkDir); err != nil || !simulate {
		return err
	}
	p.simulated, err = cachesim.Build(ctx, p.pkg, cachesim.Options{})
	return err
}

func hashFile(path string) (string, error) {
	data, err := os.ReadFile(path)
	return fmt.Sprintf("%x", sha256.Sum256(data)), err
}

// AddCallgrind also builds the benchmarks for callgrind.
func (p *Programs) AddCallgrind(ctx context.Context) (err error) {
	p.callgrind, err = callgrind.Build(ctx, p.pkg)
	return err
}

// commit returns "" without git or outside a checkout.
func commit(ctx context.Context, dir string) (hash string, modified bool) {
	git := func(args ...string) string {
		out, err := exec.CommandContext(ctx, "git", append([]string{"-C", dir}, args...)...).Output()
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
	err := retry.RemoveAll(p.scratch)
	if p.simulated != nil {
		err = errors.Join(err, p.simulated.Close())
	}
	if p.callgrind != nil {
		err = errors.Join(err, p.callgrind.Close())
	}
	return err
}

package measure

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"time"

	"example.com/dodbench/internal/instrument/timer"
	"example.com/dodbench/internal/testbin/gotool"
)

// A Config says what to measure, on both sides.
type Config struct {
	Patterns []string // of packages
	Tags     string
	Bench    string   // as for go test -bench
	Args     []string // further flags for every test binary
	Harness  Harness

	Timeout  time.Duration // for one run of one benchmark
	Parallel int           // how many counts are taken at a time
	// Samples is how many timings a side screen a benchmark, each for about SampleTime.
	Samples    int
	SampleTime time.Duration
	// Second is for how long both sides run the same ops, in search of rare work.
	Second time.Duration

	Shard            Shard
	MeasureIdentical bool // also the packages whose binaries and inputs are the same on both sides
	SkipCounts       bool // for a study of the timings alone

	Progress io.Writer
}

// Defaults returns the settings for benchmarks of which nothing is known. It lacks Patterns and Progress.
func Defaults() Config {
	return Config{
		Bench: ".", Timeout: 2 * time.Minute, Parallel: runtime.GOMAXPROCS(0),
		Samples: 8, SampleTime: 100 * time.Millisecond, Second: time.Second,
	}
}

// A Harness is what the caller knows about the benchmarks of one package. The
// zero value is that of no package.
type Harness struct {
	Package string
	// Args returns the flags that run a benchmark or, for "", that list them all.
	Args func(bench string) []string
	// Needs reports whether a benchmark uses vector instructions, and several cores.
	Needs func(bench string) (vector, parallel bool)
	// Period returns that of a benchmark's [timer.Subject].
	Period func(bench string) int
}

func (c *Config) period(pkg, bench string) int {
	if pkg != c.Harness.Package {
		return 0
	}
	return c.Harness.Period(bench)
}

// args returns the flags of a test binary. The user's come last, and so prevail.
func (c *Config) args(pkg, bench string) []string {
	if pkg != c.Harness.Package {
		return c.Args
	}
	return slices.Concat(c.Harness.Args(bench), c.Args)
}

// A Source is one version of the code.
type Source struct {
	Name string   // for the report, such as "main (1a2b3c4)"
	Dir  string   // where the go command runs
	Env  []string // for it
	// Root, if set, is a private copy that holds Dir and all inputs. With it, the package can tell
	// which programs are identical, and keep their counts. It changes the files' times of access.
	Root string
	// Base allows a pattern to match no package, since that one is new, and counts to come from the cache.
	Base bool
}

// A Side is a Source that has been built. It can be in one comparison at a time,
// and keeps its counts for the next.
type Side struct {
	Source
	programs []*program
}

// Build compiles the packages that have benchmarks, and finds those by running
// one op of each. The caller closes the result.
func Build(ctx context.Context, source Source, c *Config) (*Side, error) {
	s := &Side{Source: source}
	fmt.Fprintf(c.Progress, "Building %s.\n", s.Name)
	if err := s.build(ctx, c); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", s.Name, err), s.Close())
	}
	return s, nil
}

func (s *Side) build(ctx context.Context, c *Config) error {
	workspace := gotool.Workspace{WorkDir: s.Dir, Tags: c.Tags, Env: s.Env}
	list := workspace.Packages
	if s.Base {
		list = workspace.Existing
	}
	pkgs, err := list(ctx, c.Patterns...)
	if err != nil {
		return err
	}
	for _, pkg := range slices.DeleteFunc(pkgs, gotool.Package.LacksBenchmarks) {
		binary, err := timer.Build(ctx, pkg, alignFunctions, noBuildID)
		if err != nil {
			return err
		}
		p := &program{Program: binary, config: c, counts: map[countKey]count{}, builds: map[string]*lazy{}}
		s.programs = append(s.programs, p)
	}
	w := newWatch(s.Root)
	for _, p := range s.programs {
		if p.inputs = w.inputs(p.Dir, func() { p.find(ctx) }); s.Root != "" {
			p.code = fileDigest(p.Path)
		}
		if s.Base {
			p.load()
		}
	}
	return ctx.Err()
}

// alignFunctions starts every function on a cache line. Both sides then have an unchanged
// loop at the same place within its lines, in every layout. Left to chance, that place can
// change the time of a short loop by half, which would take many more rounds to average out.
const alignFunctions = "-funcalign=64"

// noBuildID leaves out a hash of the source, so that the same code gives the same binary.
const noBuildID = "-buildid="

// Empty reports whether the side has no benchmark, not even one that failed or skipped itself.
func (s *Side) Empty() bool {
	return !slices.ContainsFunc(s.programs, func(p *program) bool { return len(p.benchmarks)+len(p.failures)+len(p.skips) > 0 })
}

// Close removes what was built.
func (s *Side) Close() (err error) {
	for _, p := range s.programs {
		err = errors.Join(err, p.Close())
	}
	return err
}

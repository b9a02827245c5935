package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/dodbench/internal/render/outdir"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/gate/checkout"
	"example.com/dodbench/internal/gate/measure"
	"example.com/dodbench/internal/gate/suitegate"
	"example.com/dodbench/internal/plumbing/scratch"
	"example.com/dodbench/internal/suite/catalog"
	"example.com/dodbench/internal/suite/suitesource"
	"example.com/dodbench/internal/testbin/gotool"
)

const workingTree = "the working tree"

// baseFlags are the flags with which the gate measures both sides itself.
type baseFlags struct {
	ref, preset, save, generate string
	config                      measure.Config
}

func (b *baseFlags) register(flags *pflag.FlagSet) {
	b.config = measure.Defaults()
	c := &b.config
	flags.StringVar(&b.ref, "base", "", "measure the git revision `REF` and the working tree, in the packages (default ./...)")
	flags.StringVar(&c.Bench, "bench", c.Bench, "measure the benchmarks that match `REGEXP`, as in go test")
	flags.StringVar(&c.Tags, "tags", "", "comma-separated build `TAGS`")
	flags.StringVar(&b.preset, "preset", catalog.GatePreset().Name, "of this suite, measure the preset `NAME`")
	flags.IntVar(&c.Samples, "samples", c.Samples, "screen with `N` timings a side, and with more while they are too noisy to tell")
	flags.DurationVar(&c.SampleTime, "benchtime", c.SampleTime, "how long one timing takes; in this suite, the preset says")
	flags.DurationVar(&c.Timeout, "timeout", c.Timeout, "stop one run of one benchmark after this long")
	flags.IntVar(&c.Parallel, "parallel", c.Parallel, "take `N` counts at a time")
	flags.StringVar(&b.save, "save", "", "also write the samples to old.txt and new.txt in `DIR`")
	flags.StringVar(&b.generate, "generate", "",
		"write each side's generated code with the shell `COMMAND` (default '"+checkout.DefaultGenerate+"', if git ignores code)")
	flags.Func("shard", "measure only part `I/N` of the benchmarks, such as 2/4", func(text string) (err error) {
		c.Shard, err = measure.ParseShard(text)
		return err
	})
}

func (b *baseFlags) judge(cmd *cobra.Command, args []string, o gate.Options) (*gate.Report, error) {
	if err := b.configure(cmd, args); err != nil {
		return nil, err
	}
	outcome, err := b.compare(cmd.Context(), o)
	if cmd.Context().Err() != nil {
		return nil, errors.New("interrupted")
	}
	if outcome == nil {
		// Every output gives the cause, and none is left as an earlier run wrote it.
		return &gate.Report{Old: b.ref, New: workingTree, Problems: []gate.Problem{{
			Cause: gate.Failed, Message: err.Error(), Advice: "Mend it, and measure again.",
		}}}, err
	}
	change, unread := checkout.Change(cmd.Context(), ".", b.ref)
	outcome.Report.Accept(change)
	err = errors.Join(err, unread)
	if b.save != "" {
		sides := outdir.Contents(map[string][]byte{"old.txt": outcome.Old, "new.txt": outcome.New})
		err = errors.Join(err, outdir.Overwrite(b.save, sides))
	}
	return outcome.Report, err
}

var reservedTestFlag = regexp.MustCompile(`^--?test\.(run|bench|benchtime|skip|count|cpu|v)(=|$)`)

// configure finds the mistakes before any time is spent.
func (b *baseFlags) configure(cmd *cobra.Command, args []string) error {
	c := &b.config
	c.Patterns, c.Progress = args, cmd.ErrOrStderr()
	c.MeasureIdentical = b.save != "" // its files are to have every benchmark
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		c.Patterns, c.Args = args[:dash], args[dash:]
	}
	const mostSamples = 1000
	if fewest := gate.SamplesNeeded(1); c.Samples < fewest || c.Samples > mostSamples {
		return fmt.Errorf("--samples goes from %d, the fewest that can show a difference, to %d", fewest, mostSamples)
	}
	if c.SampleTime <= 0 || c.Timeout <= 0 || c.Parallel <= 0 {
		return errors.New("--benchtime, --timeout and --parallel must be positive")
	}
	if _, err := regexp.Compile(c.Bench); err != nil {
		return fmt.Errorf("--bench: %w", err)
	}
	if i := slices.IndexFunc(c.Args, reservedTestFlag.MatchString); i >= 0 {
		return fmt.Errorf("leave out %s: the gate sets that flag itself", c.Args[i])
	}
	for dir := b.save; dir != "" && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && !info.IsDir() {
			return fmt.Errorf("--save %s: %s is a file, and no folder", b.save, dir)
		}
	}
	preset, err := catalog.FindPreset(b.preset)
	if err != nil {
		return err
	}
	c.Harness = suitegate.Harness(preset.Name)
	inSuite := suitesource.Checkout(".") != ""
	if inSuite && !cmd.Flags().Changed("benchtime") {
		c.SampleTime = preset.SampleTime
	}
	if len(c.Patterns) == 0 {
		c.Patterns = []string{everyPackage(cmd.Context())}
		if inSuite {
			c.Patterns = []string{suitegate.Package}
		}
	}
	return makeRelative(c.Patterns)
}

// everyPackage returns the default pattern. The go command refuses ./... in a
// workspace's folder that is in no module. If it fails here, the build says why.
func everyPackage(ctx context.Context) string {
	module, _ := gotool.Workspace{}.Getenv(ctx, "GOMOD")
	work, _ := gotool.Workspace{}.Getenv(ctx, "GOWORK")
	if module == os.DevNull && work != "" && work != "off" {
		return "work"
	}
	return "./..."
}

// makeRelative lets patterns that are absolute paths name the base's packages too.
func makeRelative(patterns []string) error {
	here, err := os.Getwd()
	for i, pattern := range patterns {
		if err == nil && filepath.IsAbs(pattern) {
			pattern, err = filepath.Rel(here, pattern)
			patterns[i] = "./" + filepath.ToSlash(pattern)
		}
	}
	return err
}

func (b *baseFlags) compare(ctx context.Context, o gate.Options) (outcome *measure.Outcome, err error) {
	temporary, err := scratch.New()
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, temporary.Close()) }()
	sides, err := checkout.Prepare(ctx, checkout.Request{
		Dir: ".", Ref: b.ref, Patterns: b.config.Patterns, Tags: b.config.Tags, Generate: b.generate,
	}, temporary.Path)
	if err != nil {
		return nil, err
	}
	source := func(name string, c *checkout.Copy) measure.Source {
		return measure.Source{Name: name, Root: c.Root, Dir: c.Dir, Env: c.Env, Base: c == sides.Base}
	}
	tree, err := measure.Build(ctx, source(workingTree, sides.Tree), &b.config)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, tree.Close()) }()

	name := sides.Base.Commit
	if !strings.HasPrefix(b.ref, name) {
		name = fmt.Sprintf("%s (%s)", b.ref, name)
	}
	base := &measure.Side{Source: source(name, sides.Base)} // a module that is new has no benchmarks there
	if sides.Base.HasModule() {
		if base, err = measure.Build(ctx, base.Source, &b.config); err != nil {
			return nil, errors.Join(err, sides.Doubt())
		}
	}
	defer func() { err = errors.Join(err, base.Close()) }()
	if base.Empty() && tree.Empty() {
		return nil, fmt.Errorf("no benchmark in %s matches %q on either side; 'go test -list Benchmark ./...' names them",
			strings.Join(b.config.Patterns, " "), b.config.Bench)
	}
	if outcome, err = measure.Compare(ctx, base, tree, &b.config, o); err == nil {
		sides.Annotate(outcome.Report)
	}
	return outcome, err
}

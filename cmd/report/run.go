package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/bench/runner"
	"example.com/dodbench/internal/cli"
	"example.com/dodbench/internal/instrument/machine"
	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/suite/catalog"
)

const resultsDir = "results"

type runCommand struct {
	*cobra.Command
	selection *selectionFlags
	renderOptions
	out     string
	resume  bool
	timeout time.Duration

	origin    rundir.Origin // has no packages for the suite
	testFlags []string
}

func newRunCommand() *cobra.Command {
	c := &runCommand{selection: newSelectionFlags(), Command: &cobra.Command{
		Use:   "run [packages] [flags] [-- test binary flags] | run --resume [DIR]",
		Short: "Measure the suite, or your own benchmarks, and write a report",
		Long: `Run times every form of every scenario in interleaved rounds, explains the
times with every instrument that this machine has ('report doctor' lists them),
and writes the samples and a report into a new folder. Leave the
machine alone while it runs. After Ctrl-C the finished samples are kept, and
--resume continues. 'report list' shows the scenarios, forms and parameters.

It needs Go. Inside a checkout of dodbench it measures that checkout, and
anywhere else the source that is built into this command.

Given packages, it measures their unmodified benchmarks in place of the suite. It
compares the values of one key in their names, such as layout=aos and layout=soa,
with the first as the baseline.`,
		Example: `  report run --preset quick
  report run --scenario rockets --form oop,aos,soa-simd --size 1K,1M
  report run --set n=50000 --set hurt=3
  report run --scenario guards --size 1K --set between=1,16
  report run ./... --bench Sum --by layout
  report run --resume`,
	}}
	flags := c.Flags()
	flags.AddFlagSet(c.selection.FlagSet)
	flags.StringVarP(&c.out, "out", "o", "", "the run's folder, which must be new or empty (default a new `DIR` under results)")
	flags.BoolVar(&c.resume, "resume", false, "continue the run in DIR, or else the newest unfinished one under results")
	flags.DurationVar(&c.timeout, "timeout", 5*time.Minute, "fail a benchmark if one sample takes longer than this")
	flags.StringVar(&c.origin.Bench, "bench", ".", "of packages, measure the benchmarks that match `REGEXP`, as in go test")
	flags.StringVar(&c.origin.Tags, "tags", "", "build packages with these comma-separated `TAGS`")
	by := byFlag(flags)
	c.register(flags)
	c.selection.complete(c.Command)
	cli.Complete(c.Command, cli.Folders, "out")
	c.ValidArgsFunction = cli.Folders
	c.RunE = func(_ *cobra.Command, args []string) error {
		c.origin.By = *by
		if err := c.takeArgs(args); err != nil {
			return err
		}
		switch {
		case c.timeout <= 0:
			return errors.New("--timeout must be positive")
		case c.resume:
			return c.continueRun(c.out)
		case c.out != "":
			if err := rundir.CheckFree(c.out); err != nil {
				return err
			}
		}
		if len(c.origin.Packages) > 0 {
			return c.startPackages()
		}
		return c.startSuite()
	}
	return c.Command
}

// takeArgs sorts the arguments into a folder to resume, packages and test binary flags.
func (c *runCommand) takeArgs(args []string) error {
	if dash := c.ArgsLenAtDash(); dash >= 0 {
		args, c.testFlags = args[:dash], args[dash:]
	}
	if c.resume && len(args) == 1 && c.out == "" && !namesPackages(args[0]) {
		c.out = args[0]
		return nil
	}
	for _, arg := range args {
		if err := meantForFlag(arg); err != nil {
			return err
		}
	}
	c.origin.Packages = args
	return nil
}

// namesPackages tells the packages of a command that is repeated with --resume from a run's folder.
func namesPackages(arg string) bool {
	if _, err := os.Stat(filepath.Join(arg, rundir.ManifestFile)); err == nil {
		return false
	}
	newest, err := rundir.NewestUnfinished(resultsDir)
	if err != nil {
		return strings.HasSuffix(arg, "...")
	}
	run, err := rundir.Open(newest)
	return err == nil && run.Origin != nil && slices.Contains(run.Origin.Packages, arg)
}

// checkSuiteOnly refuses what has no meaning for the suite.
func (c *runCommand) checkSuiteOnly() error {
	switch i := slices.IndexFunc(packageFlags, c.Flags().Changed); {
	case len(c.origin.Packages) > 0:
		return errors.New("this is a run of the suite; --resume continues it as it was, so leave out the packages")
	case i >= 0:
		return fmt.Errorf("--%s is for your own benchmarks; name their packages, as in 'report run ./...'", packageFlags[i])
	case len(c.testFlags) > 0:
		return errors.New("flags after -- are for your own benchmarks; name their packages, as in 'report run ./...'")
	}
	return nil
}

// meantForFlag refuses an argument that is the value of a flag, and names that.
func meantForFlag(arg string) error {
	var flag string
	switch {
	case strings.Contains(arg, "="):
		flag = "--set"
	case slices.Contains(presetNames(), arg):
		flag = "--preset"
	case slices.Contains(scenarioNames(), arg):
		flag = "--scenario"
	default:
		return nil
	}
	return fmt.Errorf("unexpected argument %q; did you mean %q? See 'report run --help'", arg, flag+" "+arg)
}

func (c *runCommand) startSuite() (err error) {
	m, err := c.selection.manifest()
	if err := cmp.Or(c.checkSuiteOnly(), err); err != nil {
		return err
	}
	for _, skipped := range m.Skipped {
		c.PrintErrln(skipped)
	}
	programs, err := c.build(m.Plan)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, programs.Close()) }()
	if m.Distribution != nil {
		if err := c.addDecas(programs); err != nil && (len(c.selection.instruments) > 0 || c.Context().Err() != nil) {
			return err
		} else if err != nil {
			m.Distribution, m.Skipped = nil, append(m.Skipped, lackOf(catalog.Distribution, err))
			c.PrintErrln(lackOf(catalog.Distribution, err))
		}
	}
	m.Build = programs.Build
	if err := measureCode(c.Context(), programs.source.Benchmarks.Workspace, m.Scenarios); err != nil {
		c.PrintErrln("The report will lack the forms' lines and complexity:", err)
	}
	return c.create(m, programs.Programs)
}

// create makes the folder of a new run, and measures.
func (c *runCommand) create(m rundir.Manifest, programs *runner.Programs) error {
	dir := cmp.Or(c.out, rundir.FreeName(resultsDir, m))
	store, err := rundir.Create(dir, m)
	if err != nil {
		return err
	}
	return c.measure(programs, dir, store)
}

func (c *runCommand) continueRun(dir string) (err error) {
	if dir == "" {
		if dir, err = rundir.NewestUnfinished(resultsDir); err != nil {
			return err
		}
	}
	run, err := rundir.Open(dir)
	if err != nil {
		return err
	}
	check, finish := c.checkSameSelection, c.continueSuite
	if run.Origin != nil {
		check, finish = c.checkSamePackages, c.continuePackages
	}
	if err := check(run.Manifest); err != nil {
		return err
	}
	if run.Unfinished() == 0 {
		return c.render(c.Command, run, dir)
	}
	return finish(run)
}

func (c *runCommand) continueSuite(run *rundir.Run) (err error) {
	programs, err := c.build(run.Plan)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, programs.Close()) }()
	if run.MissingSweeps() > 0 {
		if err := c.addDecas(programs); err != nil {
			return err
		}
	}
	return c.reopen(run, programs.Programs)
}

// reopen measures what a run lacks, if these are the programs that it was started with.
func (c *runCommand) reopen(run *rundir.Run, programs *runner.Programs) error {
	if err := programs.CheckContinues(run.Manifest, machine.Host()); err != nil {
		return err
	}
	store, err := rundir.Continue(run.Dir)
	if err != nil {
		return err
	}
	return c.measure(programs, run.Dir, store)
}

// checkSameSelection lets a command be repeated with --resume added, and refuses
// flags that ask for another run.
func (c *runCommand) checkSameSelection(stored rundir.Manifest) error {
	if err := c.checkSuiteOnly(); err != nil {
		return err
	}
	same := map[string]bool{"preset": c.selection.preset == stored.Preset, "samples": c.selection.samples == stored.Samples}
	var given []string
	c.selection.VisitAll(func(f *pflag.Flag) {
		if f.Changed && !same[f.Name] {
			given = append(given, "--"+f.Name)
		}
	})
	if given == nil {
		return nil
	}
	m, err := c.selection.manifest()
	if err == nil && (m.Preset != stored.Preset || m.Samples != stored.Samples || m.Geometry != stored.Geometry ||
		m.Counters != stored.Counters || (m.Probes == nil) != (stored.Probes == nil) || !reflect.DeepEqual(m.Cases, stored.Cases) ||
		!reflect.DeepEqual(m.Distribution, stored.Distribution) || !reflect.DeepEqual(m.Conditions, stored.Conditions)) {
		err = otherSettings(given)
	}
	return err
}

func otherSettings(given []string) error {
	return fmt.Errorf("the run was started with other settings; --resume continues it as it was, so leave out %s", strings.Join(given, ", "))
}

// measure takes the missing samples and writes the report.
func (c *runCommand) measure(programs *runner.Programs, dir string, store *rundir.Writer) (err error) {
	defer func() { err = errors.Join(err, store.Close()) }()
	run, err := rundir.Open(dir)
	if err != nil {
		return err
	}
	c.PrintErrf("Measuring %d benchmarks into %s.\n", len(run.Cases)+len(run.Conditions), dir)
	job := runner.Job{Programs: programs, Run: run, Store: store, Timeout: c.timeout, Progress: c.ErrOrStderr()}
	if err := job.Measure(c.Context()); err != nil {
		if c.Context().Err() != nil {
			err = errors.New("interrupted")
		}
		return fmt.Errorf("%w; the finished samples are in %s, and 'report run --resume' with that folder continues", err, dir)
	}
	if run, err = rundir.Open(dir); err != nil {
		return err
	}
	if err := c.render(c.Command, run, dir); err != nil {
		return err
	}
	var failed []string
	for _, f := range run.AllFailures() {
		// Not everyone's benchmark can run in an instrument that nobody asked for.
		if run.Origin == nil || f.File == rundir.TimingFile || len(c.selection.instruments) > 0 {
			failed = append(failed, f.Benchmark)
		}
	}
	if failed != nil {
		return errors.New(page.Printable("the run failed in " + strings.Join(failed, ", ")))
	}
	return nil
}

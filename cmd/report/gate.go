package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/dodbench/internal/bench/saved"
	"example.com/dodbench/internal/cli"
	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/results"
)

func newGateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "gate {OLD NEW | --base REF [packages]} [flags]",
		Short: "Fail if any Go benchmarks got worse",
		Long: `Gate compares two result files or run folders; - is standard input. With --base it
measures a git revision and the working tree itself.

It exits 1 on any regression, otherwise 2 if something could not be judged, and
otherwise 0. A timing must be significant across all benchmarks and over 5%
worse. A count, such as allocations, instructions or simulated misses, must be
over 1% worse. ` + gate.SettingsFile + ` in the module's root sets other limits.`,
		Example: `  report gate old.txt new.txt
  go test -run '^$' -bench . -benchmem -count 10 | report gate old.txt -
  report gate results/monday results/friday --html gate.html --json gate.json
  report gate --base main ./... --shard 1/2 --markdown "$GITHUB_STEP_SUMMARY"`,
	}
	cli.FailWith(cmd, gate.ExitNotJudged)
	var (
		options  gate.Options
		settings gateSettings
		outputs  gateOutputs
		base     baseFlags
	)
	flags, measuring := cmd.Flags(), pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.BoolVar(&options.AllowMissing, "allow-missing", false, "let benchmarks or their units be missing from the new side")
	flags.BoolVar(&options.CountsOnly, "counts-only", false, "judge no timings, which is faster")
	settings.register(flags)
	outputs.register(flags)
	base.register(measuring)
	flags.AddFlagSet(measuring)
	cli.Complete(cmd, cli.OneOf(gateFormats...), "format")
	cli.Complete(cmd, cli.OneOf(presetNames()...), "preset")

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		inputs := []string{settings.file()}
		if !flags.Changed("base") {
			if err := checkSavedArguments(args, measuring); err != nil {
				return err
			}
			inputs = append(inputs, args...)
		}
		if err := outputs.check(inputs); err != nil {
			return err
		}
		if options.Settings, err = settings.read(); err != nil {
			return err
		}
		var report *gate.Report
		stdout := cmd.OutOrStdout()
		if flags.Changed("base") {
			report, err = base.judge(cmd, args, options)
			if err != nil && report != nil && len(report.Rows) == 0 && outputs.format == "text" {
				stdout = io.Discard // it would only repeat the error
			}
		} else {
			report, err = judgeSaved(cmd, args[0], args[1], options)
		}
		if report == nil {
			return err
		}
		// A regression is the news, even if an output could not be written.
		err = errors.Join(err, outputs.write(stdout, report))
		if code := report.ExitCode(); code != gate.ExitPassed {
			return cli.Exit{Code: code, Err: err}
		}
		return err
	}
	return cmd
}

func checkSavedArguments(args []string, measuring *pflag.FlagSet) (err error) {
	if len(args) != 2 {
		err = fmt.Errorf("gate takes OLD and NEW, which are result files or run folders, or else --base REF; it got %d arguments: %q", len(args), args)
	}
	measuring.VisitAll(func(f *pflag.Flag) {
		if f.Changed {
			err = fmt.Errorf("--%s is for measuring, and needs --base", f.Name)
		}
	})
	return err
}

// judgeSaved returns a report also for unreadable input, so that every output gives the cause.
func judgeSaved(cmd *cobra.Command, oldPath, newPath string, options gate.Options) (*gate.Report, error) {
	older, newer, err := saved.OpenBoth(oldPath, newPath, cmd.InOrStdin())
	if unreadable, ok := errors.AsType[saved.Error](err); ok {
		return &gate.Report{Old: oldPath, New: newPath, Problems: []gate.Problem{{
			Cause: gate.Unreadable, At: results.Pos{File: unreadable.Path}, Message: err.Error(),
			Advice: "Name the output of go test -bench or report cache, or the folder of a run.",
		}}}, err
	} else if err != nil {
		return nil, err
	}
	report := gate.Judge(gate.Side{Name: older.Name, Set: older.Set}, gate.Side{Name: newer.Name, Set: newer.Set}, options)
	if older.Run != nil && newer.Run != nil && older.Run.Build.Settings() != newer.Run.Build.Settings() {
		report.Notes = append(report.Notes, fmt.Sprintf("The old run was built with %s, and the new one with %s.", older.Run.Build.Settings(), newer.Run.Build.Settings()))
	}
	return report, nil
}

// gateSettings are the flags that set limits.
type gateSettings struct {
	config string
	limits gate.Limits
}

func (s *gateSettings) register(flags *pflag.FlagSet) {
	flags.StringVar(&s.config, "config", "", "read the settings from `FILE` (default "+gate.SettingsFile+" in the module's root)")
	into := func(limit **float64) func(string) error {
		return func(text string) error {
			v, err := gate.ParseThreshold(text)
			*limit = &v
			return err
		}
	}
	flags.Func("threshold", "let a timing get worse by `PERCENT` (default 5%)", into(&s.limits.Threshold))
	flags.Func("count-threshold", "let a count get worse by `PERCENT` (default 1%)", into(&s.limits.CountThreshold))
}

func (s *gateSettings) file() string { return cmp.Or(s.config, gate.FindSettings(".")) }

// read returns the file's settings, with the flags in place of its general limits.
func (s *gateSettings) read() (settings gate.Settings, err error) {
	if file := s.file(); file != "" {
		settings, err = gate.ReadSettings(file)
	}
	settings.Threshold = cmp.Or(s.limits.Threshold, settings.Threshold)
	settings.CountThreshold = cmp.Or(s.limits.CountThreshold, settings.CountThreshold)
	return settings, err
}

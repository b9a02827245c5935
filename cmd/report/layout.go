package main

import (
	"cmp"
	"errors"
	"io"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/instrument/cachesim/explain"
	"example.com/dodbench/internal/report/layout"
	"example.com/dodbench/internal/testbin/gotool"
)

func newLayoutCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "layout [packages] [flags] [-- test binary flags]",
		Short: "Find the structs and fields that cost the cache misses, and what another layout would gain",
		Long: `Layout runs the packages' unmodified benchmarks on simulated caches, and charges each
miss to a type and a field. It then replays the accesses under other layouts, and
proposes those that miss less. A native timing and this machine's probes say
whether the benchmark is bound by memory, and how much time could be saved.
It works in any Go module.`,
		Example: `  report layout --bench Step
  report layout ./... --bench 'Get|Scan' --json layout.json
  report layout go/parser --bench 'Parse$' --all
  report layout --bench Step --geometry host --profile misses.pprof`,
	}
	var analysis layout.Analysis
	flags := cmd.Flags()
	flags.StringVar(&analysis.Pattern, "bench", ".", "analyze the benchmarks that match `REGEXP`, as in go test")
	tags := flags.String("tags", "", "comma-separated build `TAGS`")
	flags.DurationVar(&analysis.Timeout, "timeout", 5*time.Minute, "stop a run of a benchmark after this long; 0 for never")
	flags.IntVar(&analysis.Parallel, "parallel", 0, "simulate `N` benchmarks at a time (default one for each core)")
	all := flags.Bool("all", false, "print every type, field, proposal and declaration, and not just one screen")
	var files layoutFiles
	flags.StringVar(&files.json, "json", "", "write the whole report to `FILE`")
	flags.StringVar(&files.profile, "profile", "", "write a pprof profile with the labels type and field to `FILE`")
	geometry := cachesim.GeometryFlags(flags)
	completeGeometry(cmd)

	cmd.RunE = func(cmd *cobra.Command, patterns []string) (err error) {
		if analysis.Timeout < 0 || analysis.Parallel < 0 {
			return errors.New("--timeout and --parallel cannot be negative")
		}
		analysis.Geometry, err = geometry()
		if err := cmp.Or(err, files.check()); err != nil {
			return err
		}
		if dash := cmd.ArgsLenAtDash(); dash >= 0 {
			patterns, analysis.Args = patterns[:dash], patterns[dash:]
		}
		pkgs, err := gotool.Packages(cmd.Context(), ".", *tags, patterns...)
		if err != nil {
			return err
		}
		analysis.Messages = cmd.ErrOrStderr()
		outcome, err := analysis.Run(cmd.Context(), pkgs)
		if len(outcome.Benchmarks) == 0 {
			return err
		}
		return errors.Join(err, outcome.WriteText(cmd.OutOrStdout(), *all), files.write(outcome))
	}
	return cmd
}

// layoutFiles are the files that the command is to write, or "".
type layoutFiles struct{ json, profile string }

// check finds the common mistakes before any time is spent.
func (f layoutFiles) check() error {
	if f.json != "" && filepath.Clean(f.json) == filepath.Clean(f.profile) {
		return errors.New("--json and --profile name the same file")
	}
	return cmp.Or(checkOutputFile(f.json), checkOutputFile(f.profile))
}

func (f layoutFiles) write(o layout.Outcome) error {
	return errors.Join(
		saveFile(f.json, o.WriteJSON),
		saveFile(f.profile, func(w io.Writer) error { return explain.WriteProfile(w, o.Simulated, o.Geometry) }))
}

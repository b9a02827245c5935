package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/instrument/cachesim/explain"
	"example.com/dodbench/internal/report/layout"
	"example.com/dodbench/internal/report/layout/heatmap"
	"example.com/dodbench/internal/report/layout/trial"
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
  report layout --bench Step --html layout.html --patch reorder.diff --try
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
	flags.StringVar(&files.html, "html", "", "draw each struct over its cache lines, before and after, in `FILE`")
	flags.StringVar(&files.patch, "patch", "", "write the best reorder as a diff to `FILE`, or say why it is not safe")
	try := flags.Bool("try", false, "test that patch and time it against the original, without changing any file")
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
		analysis.Messages, analysis.ShortStacks = cmd.ErrOrStderr(), files.profile == ""
		outcome, err := analysis.Run(cmd.Context(), pkgs)
		if len(outcome.Benchmarks) == 0 {
			return err
		}
		err = errors.Join(err, outcome.WriteText(cmd.OutOrStdout(), *all), files.write(outcome))
		if files.patch == "" && !*try {
			return err
		}
		patch := layoutPatch{cmd, files.patch, *try, trial.Options{
			Args: analysis.Args, Timeout: analysis.Timeout, Progress: analysis.Messages,
		}}
		return errors.Join(err, patch.run(outcome.Report, pkgs))
	}
	return cmd
}

// layoutFiles are the files that the command is to write, or "".
type layoutFiles struct{ json, profile, html, patch string }

// check finds the common mistakes before any time is spent.
func (f layoutFiles) check() error {
	flags, files := []string{"json", "profile", "html", "patch"}, []string{f.json, f.profile, f.html, f.patch}
	for i, file := range files {
		isSame := func(other string) bool { return other != "" && filepath.Clean(other) == filepath.Clean(file) }
		if first := slices.IndexFunc(files[:i], isSame); first >= 0 {
			return fmt.Errorf("--%s and --%s name the same file", flags[first], flags[i])
		}
		if err := checkOutputFile(file); err != nil {
			return err
		}
	}
	if filepath.Ext(f.patch) == ".go" {
		return fmt.Errorf("--patch names the diff to write, and would overwrite %s", f.patch)
	}
	return nil
}

func (f layoutFiles) write(o layout.Outcome) error {
	return errors.Join(
		saveFile(f.json, o.WriteJSON),
		saveFile(f.html, func(w io.Writer) error { return heatmap.Page(o.Report).WriteHTML(w) }),
		saveFile(f.profile, func(w io.Writer) error { return explain.WriteProfile(w, o.Simulated, o.Geometry) }))
}

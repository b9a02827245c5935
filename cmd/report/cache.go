package main

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"example.com/dodbench/internal/cachesim"
	"example.com/dodbench/internal/gotool"
)

func newCacheCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cache [packages] [flags] [-- test binary flags]",
		Short: "Simulate the cache misses of any Go benchmarks",
		Long: `Cache builds the packages' unmodified benchmarks as WebAssembly, runs them on
simulated caches, and prints their steady-state misses as Go benchmark text.
It works in any Go module, and gives the same figures on every run.`,
		Example: `  report cache ./... --bench 'Sum/n=1024$'
  report cache sort --bench SortInt1K --geometry host
  report cache --l1 128KiB:8 --line 128 -- -test.short`,
	}
	var job cachesim.Job
	flags := cmd.Flags()
	flags.StringVar(&job.Pattern, "bench", ".", "simulate the benchmarks that match `REGEXP`, as in go test")
	tags := flags.String("tags", "", "comma-separated build `TAGS`")
	flags.DurationVar(&job.Timeout, "timeout", 2*time.Minute, "stop a benchmark after this long; 0 for never")
	flags.IntVar(&job.Parallel, "parallel", 0, "simulate `N` benchmarks at a time (default one for each core)")
	geometry := cachesim.GeometryFlags(flags)

	cmd.RunE = func(cmd *cobra.Command, patterns []string) (err error) {
		if job.Timeout < 0 || job.Parallel < 0 {
			return errors.New("--timeout and --parallel cannot be negative")
		}
		if job.Geometry, err = geometry(); err != nil {
			return err
		}
		if dash := cmd.ArgsLenAtDash(); dash >= 0 {
			patterns, job.Args = patterns[:dash], patterns[dash:]
		}
		pkgs, err := gotool.Packages(cmd.Context(), ".", *tags, patterns...)
		if err != nil {
			return err
		}
		job.Results, job.Messages = cmd.OutOrStdout(), cmd.ErrOrStderr()
		return job.Run(cmd.Context(), pkgs)
	}
	return cmd
}

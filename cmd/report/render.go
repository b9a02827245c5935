package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/dodbench/internal/report"
	"example.com/dodbench/internal/rundir"
)

func newRenderCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "render DIR",
		Short: "Rebuild the report of a saved run",
		Long: `Render writes index.html, its charts, report.md and results.csv from the samples
in a run's folder, and prints a summary. It measures nothing, and the run may be
unfinished or from another machine.`,
		Example: `  report render results/2026-01-31-120000-default
  report render results/2026-01-31-120000-default --png -o slides`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("render takes the folder of one run, and got %d arguments", len(args))
			}
			return nil
		},
	}
	var options renderOptions
	options.register(cmd.Flags())
	out := cmd.Flags().StringP("out", "o", "", "write the report into `DIR` (default the run's own folder)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		run, err := rundir.Open(args[0])
		if err != nil {
			return err
		}
		if holdsAnotherRun(*out, run.Dir) {
			return fmt.Errorf("%s holds another run, whose report this would replace; choose another folder", *out)
		}
		return options.render(cmd, run, cmp.Or(*out, run.Dir))
	}
	return cmd
}

func holdsAnotherRun(dir, own string) bool {
	theirs, err := os.Stat(filepath.Join(dir, rundir.ManifestFile))
	ours, _ := os.Stat(filepath.Join(own, rundir.ManifestFile))
	return dir != "" && err == nil && !os.SameFile(theirs, ours)
}

type renderOptions struct{ png, pdf bool }

func (o *renderOptions) register(flags *pflag.FlagSet) {
	flags.BoolVar(&o.png, "png", false, "write each chart as PNG too")
	flags.BoolVar(&o.pdf, "pdf", false, "write each chart as PDF too")
}

func (o renderOptions) render(cmd *cobra.Command, run *rundir.Run, dir string) error {
	var formats []string
	if o.png {
		formats = append(formats, "png")
	}
	if o.pdf {
		formats = append(formats, "pdf")
	}
	r := report.New(run)
	if err := r.WriteSummary(cmd.OutOrStdout()); err != nil {
		return err
	}
	if err := r.Write(dir, formats...); err != nil {
		return fmt.Errorf("writing the report: %w", err)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "\nReport: %s\n", filepath.Join(dir, report.HTMLFile))
	return nil
}

package main

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/spf13/cobra"

	"example.com/dodbench/internal/cli"
	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/report/history"
)

func newHistoryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "history DIR...",
		Short: "Chart saved runs over time",
		Long: `History charts each benchmark across runs. An argument is a run's folder, a file
of go test -bench output, or a folder that holds either. Where the machine or the
toolchain changed, the chart says so and its lines are not joined.

Runs are in the order of their dates if all have one, and else in the order
given. A file has a date if it has a line such as "date: 2026-01-31", in any
form that git or date prints in English. A date that cannot be read is an error.`,
		Example: `  report history results
  report history results --bench Rockets --unit ns/entity -o rockets
  report history v1.txt v2.txt v3.txt`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("history takes the runs to chart, or a folder that holds them, such as results")
			}
			return nil
		},
	}
	var options renderOptions
	var filter history.Filter
	options.register(cmd.Flags())
	out := cmd.Flags().StringP("out", "o", "history", "write the report into `DIR`")
	names := cmd.Flags().String("bench", "", "chart only the benchmarks that match `REGEXP`")
	cmd.Flags().StringSliceVar(&filter.Units, "unit", nil, "chart only these `UNITS`, such as ns/op")
	cli.Complete(cmd, cli.Folders, "out")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if filter.Names, err = regexp.Compile(*names); err != nil {
			return fmt.Errorf("--bench: %w", err)
		}
		h, err := history.New(cli.ExpandPatterns(args), cmd.InOrStdin(), filter)
		if err != nil {
			return err
		}
		if err := (page.Page{Intro: []page.Block{h.Runs}}).WriteText(cmd.OutOrStdout()); err != nil {
			return err
		}
		return options.writeBooklet(cmd, &h.Booklet, *out)
	}
	return cmd
}

package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"example.com/dodbench/internal/bench/saved"
	"example.com/dodbench/internal/cli"
	"example.com/dodbench/internal/cli/suggest"
	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/report/compare"
)

func newCompareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare OLD NEW",
		Short: "Compare two sets of benchmark results",
		Long: `Compare prints medians, 95% intervals, deltas and p-values as benchstat does.
OLD and NEW are files of go test -bench output in any form, folders of runs, or -
for standard input. It exits 0 whatever it finds; report gate gives a verdict.`,
		Example: `  report compare old.txt new.txt
  go test -run '^$' -bench . -count 10 ./... | report compare old.txt -
  report compare --format markdown old.json new.json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return fmt.Errorf("compare takes the old results and the new ones, and got %q; see 'report compare --help'", args)
			}
			return nil
		},
	}
	format := cmd.Flags().String("format", "text", "write `FORMAT`: text, csv or markdown")
	formats := []string{"text", "csv", "markdown"}
	cli.Complete(cmd, cli.OneOf(formats...), "format")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		write := map[string]func(*compare.Comparison, io.Writer) error{
			"text": (*compare.Comparison).WriteText, "csv": (*compare.Comparison).WriteCSV,
			"markdown": (*compare.Comparison).WriteMarkdown, "md": (*compare.Comparison).WriteMarkdown,
		}[strings.ToLower(*format)]
		if write == nil {
			return suggest.Unknown("format", *format, formats)
		}
		before, after, err := saved.OpenBoth(args[0], args[1], cmd.InOrStdin())
		if err != nil {
			return err
		}
		if err := errors.Join(needResults(before), needResults(after)); err != nil {
			return err
		}
		comparison := compare.New(before, after)
		defer printWarnings(cmd, comparison.Warnings)
		return write(comparison, cmd.OutOrStdout())
	}
	return cmd
}

// needResults refuses an input that holds nothing but failures.
func needResults(in *saved.Input) error {
	if len(in.Entries) > 0 {
		return nil
	}
	return errors.New(page.Printable(in.Name + " has no benchmark results: " + strings.Join(in.Problems(), "\n")))
}

func printWarnings(cmd *cobra.Command, warnings []string) {
	for _, warning := range warnings {
		fmt.Fprintln(cmd.ErrOrStderr(), "warning:", page.Printable(warning))
	}
}

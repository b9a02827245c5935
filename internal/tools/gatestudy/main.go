// Command gatestudy measures the regression gate itself: how often it raises a
// false alarm, and what it catches. docs/gate-study.md has the method and the result.
package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/dodbench/internal/cli"
	"example.com/dodbench/internal/suite/suitesource"
	"example.com/dodbench/internal/tools/neighbor"
)

func main() {
	neighbor.Play()
	cli.Main(newCommand())
}

func newCommand() *cobra.Command {
	var names []string
	for _, p := range parts() {
		names = append(names, p.name)
	}
	cmd := &cobra.Command{
		Use:   "gatestudy [parts] [flags]",
		Short: "Measure the regression gate's false alarms and catches",
		Long: "Gatestudy compares edited copies of the suite with the suite, and prints a Markdown table.\n" +
			"It keeps each comparison as it ends, and makes only those that its folder lacks.\n" +
			"The parts are " + strings.Join(names, ", ") + ".\nThe last three need an otherwise idle machine.",
		Example:   "  make gate-study\n  make gate-study ARGS='identical slowdown --most 3'\n  make gate-study ARGS=--table",
		ValidArgs: names, Args: cobra.OnlyValidArgs,
	}
	flags := cmd.Flags()
	out := flags.StringP("out", "o", filepath.Join("results", "gate-study"), "keep the results in `DIR`; delete it to start over")
	most := flags.Uint16("most", 0, "stop each part after `N` comparisons (default all)")
	shards := flags.Uint16("shards", 8, "give each timed comparison one of `N` parts of the preset, in turn")
	only := flags.String("only", "", "of the timed parts, make only the comparisons that are idle or loaded")
	var modules []module
	flags.Func("module", "try edits in another module, in place of the parts: `DIR,FILE,STRUCT,REGEXP`", func(text string) error {
		m, err := parseModule(text)
		modules = append(modules, m)
		return err
	})
	onlyTable := flags.Bool("table", false, "print the results so far, and measure nothing")
	cmd.RunE = func(cmd *cobra.Command, chosen []string) error {
		book, err := openLogbook(*out)
		if err != nil {
			return err
		}
		loads := map[string][]load{"": {idle, loaded}, "idle": {idle}, "loaded": {loaded}}[*only]
		if loads == nil || *shards == 0 {
			return errors.New("--only takes idle or loaded, and --shards at least 1")
		}
		s := &study{log: book, most: math.MaxInt, shards: int(*shards), loads: loads, progress: cmd.ErrOrStderr()}
		if !*onlyTable {
			if *most > 0 {
				s.most = int(*most)
			}
			cmd.PrintErrf("%s has %d comparisons, which are kept.\n", *out, len(book.trials))
			err = s.runParts(cmd.Context(), chosen, modules)
		}
		if missed := writeTable(cmd.OutOrStdout(), book); missed != nil {
			err = errors.Join(err, fmt.Errorf("the gate missed its target in %s", strings.Join(missed, ", ")))
		}
		return err
	}
	return cmd
}

// runParts tries the modules and runs the chosen parts, or all parts if there is neither.
func (s *study) runParts(ctx context.Context, chosen []string, modules []module) (err error) {
	root := suitesource.Checkout(".")
	if root == "" {
		return errors.New("the suite's source was not found; run this inside a checkout of dodbench")
	}
	defer func() { err = errors.Join(err, s.close()) }()
	err = s.open(root)
	for _, m := range modules {
		if err == nil {
			err = s.tryModule(ctx, m)
		}
	}
	for _, p := range parts() {
		if err == nil && (len(chosen)+len(modules) == 0 || slices.Contains(chosen, p.name)) {
			err = s.run(ctx, p)
		}
	}
	return err
}

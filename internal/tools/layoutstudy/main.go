// Command layoutstudy holds the verdicts and ranges of report layout to the timings of a run
// of the suite. docs/layout.md has the method and the result.
package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/cli"
	"example.com/dodbench/internal/render/align"
	"example.com/dodbench/internal/report/layout"
)

func main() { cli.Main(newCommand()) }

func newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "layoutstudy RUN",
		Short: "Count how often the verdict and the range of report layout hold in a run's folder",
		Args:  cobra.ExactArgs(1),
	}
	all := cmd.Flags().Bool("all", false, "list every comparison, and not just those that failed")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		run, err := rundir.Open(args[0])
		if err != nil {
			return err
		}
		if len(run.Probed.Entries) == 0 {
			return errors.New("the run has no probes of its machine")
		}
		trials := trialsOf(run)
		if len(trials) == 0 {
			return errors.New("the run has no two timed and simulated forms that differ only in layout")
		}
		return write(cmd.OutOrStdout(), trials, *all)
	}
	return cmd
}

func write(w io.Writer, trials []trial, all bool) error {
	rows := [][]string{{"benchmark", "bound", "verdict", "changed to", "range", "measured", "range"}}
	word := map[bool]string{true: "held", false: "FAILED"}
	var verdicts, ranges, changes, overstated int
	var width float64
	for _, t := range trials {
		if t.verdictHeld() {
			verdicts++
		}
		for _, c := range t.changes {
			changes, width = changes+1, width+c.predicted.High-c.predicted.Low
			switch {
			case c.held():
				ranges++
			case c.saved < c.predicted.Low:
				overstated++
			}
			if all || !c.held() || !t.verdictHeld() {
				rows = append(rows, []string{
					t.name, fmt.Sprint(t.bound), word[t.verdictHeld()], c.form,
					c.predicted.String(), fmt.Sprintf("%.0f%%", 100*c.saved), word[c.held()],
				})
			}
		}
	}
	left := align.Left
	_, err := fmt.Fprintf(w, "%s\nThe verdict held for %d of %d benchmarks.\n"+
		"The range held for %d of %d changes, and promised too much for %d. It was %.0f points wide on average.\n",
		align.Columns{left, left, left, left, left, align.Right, left}.Text(rows),
		verdicts, len(trials), ranges, changes, overstated, 100*width/float64(changes))
	return err
}

// A trial is a benchmark, and the changes of layout that the suite makes to it.
type trial struct {
	name    string
	bound   bool
	changes []change
}

type change struct {
	form      string
	predicted layout.Range
	saved     float64 // the share of the time, as measured
}

// noise is how far apart the medians of two equal forms may be, as a share.
const noise = 0.05

func (c change) held() bool {
	return c.saved >= c.predicted.Low-noise && c.saved <= c.predicted.High+noise
}

// verdictHeld takes a benchmark to be bound by memory if a change of layout saved that share of its time.
func (t trial) verdictHeld() bool {
	var most float64
	for _, c := range t.changes {
		most = max(most, c.saved)
	}
	if t.bound {
		return most >= layout.BoundShare-noise
	}
	return most < layout.BoundShare+noise
}

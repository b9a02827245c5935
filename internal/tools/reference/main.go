// Command reference makes a run the reference run: it stores its samples in
// results/reference, and writes all that the repository says about them.
package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/dodbench/internal/cli"
)

func main() { cli.Main(newCommand(".")) }

// newCommand returns the command for the checkout at root.
func newCommand(root string) *cobra.Command {
	return &cobra.Command{
		Use:   "reference RUN",
		Short: "Publish a whole default run as " + folder,
		Long: "Reference copies a run's samples to " + folder + ", writes its summary and charts there, and\n" +
			"rewrites the marked parts of the README and the docs. It works in the root of a checkout.\n" +
			"It changes nothing if the run is unfinished, narrowed or failed.",
		Example: "  make reference\n  make reference RUN=results/2026-01-31-120000-default\n  make reference RUN=" + folder,
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := publish(root, args[0]); err != nil {
				return err
			}
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "Published %s: see %s/%s\n", args[0], folder, summaryFile)
			return err
		},
	}
}

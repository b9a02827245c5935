// Command report measures Go benchmarks and turns the results into a report.
package main

import (
	"github.com/spf13/cobra"

	"example.com/dodbench/internal/cli"
)

func main() { cli.Main(newRootCommand()) }

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "report",
		Short: "Measure what a data layout costs on this machine, and why",
		Example: `  report doctor
  report run --preset quick
  report cache ./... --bench .
  report layout --bench Step
  report gate --base main`,
	}
	root.AddCommand(newRunCommand(), newRenderCommand(), newListCommand(), newCacheCommand(), newDoctorCommand())
	root.AddCommand(newLayoutCommand(), newGateCommand())
	root.AddCommand(newCompareCommand(), newHistoryCommand())
	return root
}

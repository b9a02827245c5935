// Command class holds the teaching tools of dodbench.
package main

import (
	"github.com/spf13/cobra"

	"example.com/dodbench/internal/cli"
)

func main() { cli.Main(newRootCommand()) }

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "class",
		Short: "Teach and learn data-oriented design",
		Example: `  class serve
  class lab start hotcold mylab
  class lab check mylab`,
	}
	root.AddCommand(newServeCommand(), newExportCommand(), newTraceCommand())
	root.AddCommand(newLabCommand())
	return root
}

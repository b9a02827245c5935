// Command class holds the teaching tools of dodbench.
package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
)

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

// run executes the command line and returns the exit status: 0, or 2 if the
// command could not do its work.
func run(args []string, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:           "class",
		Short:         "Teaching tools for data-oriented design",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.CompletionOptions.DisableDefaultCmd = true
	root.AddCommand(traceCommand())
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	if err := root.Execute(); err != nil {
		fmt.Fprintln(stderr, "class:", err)
		return 2
	}
	return 0
}

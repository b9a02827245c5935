package main

import (
	_ "embed"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"example.com/dodbench/bt"
	"example.com/dodbench/internal/class/bttrace"
	"example.com/dodbench/internal/cli"
	"example.com/dodbench/internal/cli/suggest"
)

//go:embed trace_example.xml
var exampleTree string

func newTraceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trace [flags] FILE.xml | trace --example",
		Short: "Tick a behavior tree and print what its leaves do",
		Long: `Trace ticks one agent of a tree in BehaviorTree.CPP's XML format 4, and prints
a line for each tick:

  n1:S +n2:R -> RUNNING        n1 was running and succeeded; n2 started and is running
  +n1:R halt(n2) -> RUNNING    n1 started, and n2 was halted

A leaf <Step name="n1" returns="RRS"/> gives the next letter on each call
(S success, F failure, R running), and starts over after the last. Any other
leaf gives results drawn from the seed. All engines print the same trace.`,
		Example: `  class trace --example > guard.xml
  class trace guard.xml
  class trace --engine flat --ticks 8 --seed 7 guard.xml`,
	}
	example := cmd.Flags().Bool("example", false, "print a tree to start from")
	engineName := cmd.Flags().String("engine", bt.Batch.String(), "tick with the engine `NAME`: object, shared, flat or batch")
	engines := []string{bt.Object.String(), bt.Shared.String(), bt.Flat.String(), bt.Batch.String()}
	cli.Complete(cmd, cli.OneOf(engines...), "engine")
	ticks := cmd.Flags().Int("ticks", 24, "play `N` ticks")
	seed := cmd.Flags().Uint64("seed", 1, "draw the results of leaves other than Step from the seed `N`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case *example && len(args) > 0:
			return errors.New("--example takes no file; to save the tree, use: class trace --example > guard.xml")
		case *example:
			_, err := io.WriteString(cmd.OutOrStdout(), exampleTree)
			return err
		case len(args) != 1:
			return fmt.Errorf("trace needs one XML file, and got %d; see 'class trace --help'", len(args))
		}
		engine, err := bt.ParseEngine(*engineName)
		if err != nil {
			return suggest.Unknown("engine", *engineName, engines)
		}
		if *ticks < 0 {
			return fmt.Errorf("--ticks is %d, and cannot be negative", *ticks)
		}
		tree, err := bt.Load(args[0])
		if err != nil {
			return err
		}
		tracer, err := bttrace.New(tree, engine, *seed)
		if err != nil {
			return err
		}
		return tracer.Print(cmd.Context(), cmd.OutOrStdout(), *ticks)
	}
	return cmd
}

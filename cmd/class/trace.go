package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/dodbench/bt"
	"example.com/dodbench/internal/bttrace"
	"example.com/dodbench/internal/cli"
	"example.com/dodbench/internal/suggest"
)

func newTraceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trace [flags] FILE.xml",
		Short: "Tick a behavior tree and print what its leaves do",
		Long: `Trace ticks one agent of a tree in BehaviorTree.CPP's XML format 4, and prints
a line for each tick:

  n1:S +n2:R -> RUNNING        n1 was running and succeeded; n2 started and is running
  +n1:R halt(n2) -> RUNNING    n1 started, and n2 was halted

A leaf <Step name="n1" returns="RRS"/> gives the next letter on each call
(S success, F failure, R running), and starts over after the last. Any other
leaf gives results drawn from the seed. All engines print the same trace.`,
		Example: `  class trace bt/testdata/conformance/002.xml
  class trace --engine flat --ticks 8 bt/testdata/conformance/080.xml
  class trace --seed 7 bt/testdata/guard.xml`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("trace needs one XML file, and got %d; see class trace --help", len(args))
			}
			return nil
		},
	}
	engineName := cmd.Flags().String("engine", bt.Batch.String(), "object, shared, flat or batch")
	engines := []string{bt.Object.String(), bt.Shared.String(), bt.Flat.String(), bt.Batch.String()}
	cli.Complete(cmd, cli.OneOf(engines...), "engine")
	ticks := cmd.Flags().Int("ticks", 24, "number of ticks")
	seed := cmd.Flags().Uint64("seed", 1, "seed for leaves other than Step")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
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

package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"example.com/dodbench/internal/render/align"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/dodbench/dod/decas"
	"example.com/dodbench/internal/cli/progress"
	"example.com/dodbench/internal/instrument/frames"
	"example.com/dodbench/internal/render/human"
)

// A match is one run of arena, as the commands run and world describe it.
type match struct {
	params
	ticks   int
	options decas.Options
}

func (m *match) addFlags(flags *pflag.FlagSet, nodesUsage string) {
	flags.IntVar(&m.options.Nodes, "nodes", 3, nodesUsage)
	countVar(flags, &m.Entities, "entities", 20000, "fighters")
	countVar(flags, &m.ticks, "ticks", 200, "ticks to play")
	flags.Uint64Var(&m.Seed, "seed", 1, "seed of the input")
	countVar(flags, &m.Work, "work", 0, "add six systems that each take this many steps of a random walk per fighter")
	addProcessFlags(flags, &m.options)
	limitVar(flags, &m.options.TickTimeout, "tick-timeout", 2*time.Minute, time.Millisecond, "how long the nodes may take for one tick")
}

func (m *match) play(cmd *cobra.Command) error {
	ctx, o := cmd.Context(), m.options
	err := cmp.Or(m.check(), checkRange("nodes", o.Nodes, 0, maxNodes), checkRange("ticks", m.ticks, 0, math.MaxInt32),
		checkRange("threads", o.Workers, 0, maxThreads))
	if err != nil {
		return err
	}
	meter := progress.New(cmd.ErrOrStderr(), time.Duration(m.ticks))
	defer meter.Close()
	o.Log = meter.Say
	if o.Nodes > 0 && o.URL != "" {
		meter.Say(fmt.Sprintf("run %q needs nodes: %d", o.Run, o.Nodes))
	}
	world, err := decas.Start(ctx, buildArena, m.encode(), o)
	if err != nil {
		return err
	}
	defer world.Close()
	meter.Restart()
	start := frames.Now()
	for tick := range m.ticks {
		if err := world.Tick(ctx); err != nil {
			return err
		}
		meter.Step(m.phase(tick+1), 1)
	}
	elapsed := frames.Now() - start
	state, err := world.State(ctx)
	if err != nil {
		return err
	}
	stats := world.Stats()
	world.Close()
	meter.Close()
	m.summarize(cmd.OutOrStdout(), stats, elapsed)
	_, err = fmt.Fprintln(cmd.OutOrStdout(), "hash", m.hash(state))
	return err
}

// phase names the tenth of the run that a tick is in, so that a log gets a line for each.
func (m *match) phase(tick int) string {
	stride := (m.ticks + 9) / 10
	if tick < m.ticks {
		tick = max(1, tick/stride*stride)
	}
	return fmt.Sprintf("past tick %d of %d", tick, m.ticks)
}

func (m *match) summarize(w io.Writer, stats decas.Stats, elapsed time.Duration) {
	ticks := float64(max(stats.Ticks, 1))
	totals := [][]string{
		{"ticks per second", human.Number(float64(stats.Ticks) / max(elapsed, 1).Seconds())},
		{"bytes per tick", human.Exact(math.Round(float64(stats.Bytes) / ticks))},
	}
	if stats.Replaced > 0 {
		totals = append(totals, []string{"nodes replaced", fmt.Sprint(stats.Replaced)})
	}
	nodes := [][]string{{"node", "component memory", "with indexes", "systems", "components"}}
	for i, n := range stats.Nodes {
		name := fmt.Sprint(i + 1)
		if m.options.Nodes == 0 {
			name = "world"
		}
		nodes = append(nodes, []string{
			name, human.Bytes(float64(n.Values)), human.Bytes(float64(n.Allocated)),
			cmp.Or(strings.Join(n.Systems, " "), "none"), cmp.Or(strings.Join(n.Components, " "), "none"),
		})
	}
	fmt.Fprintln(w, align.Columns{{}, align.Left}.Text(totals))
	fmt.Fprintln(w, align.Columns{{}, align.Left, align.Left, align.Left, align.Left}.Text(nodes))
}

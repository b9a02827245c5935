package main

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/klauspost/cpuid/v2"
	"github.com/spf13/cobra"

	"example.com/dodbench/internal/cli"
	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/instrument/machine"
	"example.com/dodbench/internal/instrument/probe"
	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/report"
	"example.com/dodbench/internal/report/findings"
	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/suite/catalog"
	"example.com/dodbench/internal/testbin/gotool"
	"example.com/dodbench/soa/simd"
)

// doctorPatience is the time after which no further round of probes starts.
const doctorPatience = 12 * time.Second

func newDoctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Say what this machine is, and what it can measure",
		Long: `Doctor lists the processor, its caches and vector support, the instruments that
work here and how to get the others. It then measures the memory and the timing
noise, in under 20 seconds. Leave the machine alone meanwhile.`,
		Example:           "  report doctor",
		Args:              cli.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			host := machine.Host()
			known := page.Page{Sections: []page.Section{
				{Title: "Machine", Blocks: []page.Block{machineTable(cmd.Context(), host)}},
				{Title: "Instruments", Blocks: instrumentList()},
			}}
			if err := known.WriteText(cmd.OutOrStdout()); err != nil {
				return err
			}
			m, err := probeHost(cmd.Context(), host)
			if err != nil {
				return err
			}
			blocks := append(report.MachineSummary(m), page.List{noiseAdvice(m)})
			return page.Page{Sections: []page.Section{{Title: "Measured", Blocks: blocks}}}.WriteText(cmd.OutOrStdout())
		},
	}
}

func machineTable(ctx context.Context, host machine.Facts) page.Table {
	version, err := gotool.Version(ctx, ".")
	if err != nil {
		version = fmt.Sprint("none to build the benchmarks with: ", err)
	}
	vectors := "none that the kernels know"
	switch {
	case cpuid.CPU.Has(cpuid.AVX512F):
		vectors = "AVX2 and AVX-512"
	case cpuid.CPU.Has(cpuid.AVX2):
		vectors = "AVX2"
	case runtime.GOARCH == "arm64":
		vectors = "NEON"
	}
	use := "use " + strings.ToUpper(simd.Path())
	if simd.Path() == "go" {
		use = "run as plain Go"
	}
	return page.Table{Header: []string{"System", host.OS + "/" + host.Arch}, Rows: append(report.MachineRows(host),
		page.Row("Vectors", vectors+"; the vector forms "+use), page.Row("Go", version))}
}

var instrumentUses = map[string]string{
	catalog.Frames:       "ticks one by one, and spikes",
	catalog.Simulator:    "simulated misses and mispredictions, by line",
	catalog.Callgrind:    "native instructions, misses and mispredictions",
	catalog.Counters:     "the processor's own count of cycles and misses",
	catalog.Profiles:     "time and allocations, by line",
	catalog.Machine:      "latency, bandwidth, branches and false sharing",
	catalog.Distribution: "arena in one process against several",
	catalog.InFrame:      "ticks with other work between them",
	catalog.PGO:          "ticks with profile-guided optimization",
	catalog.Collector:    "one collection over each form's heap",
}

func instrumentList() []page.Block {
	table := page.Table{Header: []string{"Name", "Here", "Shows"}, Rows: [][]page.Cell{page.Row("clock", "yes", "time per entity")}}
	var advice page.List
	for _, name := range catalog.InstrumentNames() {
		here := "yes"
		if err := whyNot(name, cachesim.DefaultGeometry()); err != nil {
			here, advice = "no", append(advice, lackOf(name, err))
		}
		table.Rows = append(table.Rows, page.Row(name, here, instrumentUses[name]))
	}
	return []page.Block{table, advice}
}

func probeHost(ctx context.Context, host machine.Facts) (findings.Machine, error) {
	start := time.Now()
	m := findings.Machine{Plan: probe.NewPlan(host.Caches, machine.SpareMemory(), true), Caches: host.Caches}
	prober := probe.New(m.Plan)
	var text strings.Builder
	for round := 0; round < fewestSamples && (round == 0 || time.Since(start) < doctorPatience); round++ {
		lines, err := prober.Round(ctx)
		if err != nil {
			return m, err
		}
		text.WriteString(lines + "\n")
	}
	var err error
	m.Results, err = results.Read(strings.NewReader(text.String()), "the probes")
	return m, err
}

func noiseAdvice(m findings.Machine) string {
	spread, ok := m.Noise()
	if !ok {
		return "Timing noise: unknown. This machine is too slow or too busy to finish the probes in time."
	}
	text := fmt.Sprintf("Timing noise: with %d samples, a typical confidence interval spans %.0f%% of its median.", fewestSamples, 100*spread)
	if spread > 0.1 {
		text += " That is noisy: close other programs, plug a laptop in, or raise --samples. Counts are not affected."
	}
	return text
}

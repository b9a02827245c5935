package report

import (
	"fmt"
	"slices"
	"strings"

	"example.com/dodbench/internal/report/booklet"

	"example.com/dodbench/internal/instrument/machine"
	"example.com/dodbench/internal/instrument/probe"
	"example.com/dodbench/internal/render/chart"
	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/report/findings"
	"example.com/dodbench/internal/results/stats"
)

// MachineRows describes a machine in rows of a fact and its value.
func MachineRows(m machine.Facts) [][]page.Cell {
	size := func(bytes float64) string {
		if bytes == 0 {
			return "unknown"
		}
		return human.Bytes(bytes)
	}
	cpu, caches := m.CPU, m.Caches
	if m.Virtual {
		cpu += ", in a virtual machine"
	}
	ifKnown := func(format string, value int) string {
		if value == 0 {
			return ""
		}
		return fmt.Sprintf(format, value)
	}
	kinds := ifKnown("; the machine has %d on slower cores", m.Slower)
	if m.Cores != "" {
		kinds = "; the machine has " + m.Cores + " cores"
	}
	levels := fmt.Sprintf("L1 %s, L2 %s, L3 %s", size(float64(caches.L1)), size(float64(caches.L2)), size(float64(caches.L3)))
	return [][]page.Cell{
		page.Row("Processor", cpu),
		page.Row("Threads", fmt.Sprint(m.Threads)+kinds),
		page.Row("Caches", levels+ifKnown(", in lines of %d bytes", m.Line)),
		page.Row("Memory", size(float64(m.Memory))+ifKnown(", in pages of %d KiB", m.Page>>10)),
	}
}

// MachineSummary gives the probes' main figures.
func MachineSummary(m findings.Machine) []page.Block {
	table := page.Table{Header: []string{"Level", "Working set", "Latency, ns"}, Numbers: 1}
	for _, series := range bandwidthSeries(m) {
		table.Header = append(table.Header, series.Name+", GB/s")
	}
	for _, level := range m.Levels() {
		texts := []string{level.Name, human.Bytes(float64(level.Bytes)), human.Number(m.Time(probe.LatencyName(level.Bytes)).Median)}
		for _, series := range bandwidthSeries(m) {
			texts = append(texts, human.Number(series.at(level.Bytes).Median))
		}
		table.Rows = append(table.Rows, page.Row(texts...))
	}
	return []page.Block{table, sentences(m.Misprediction(), m.FalseSharing())}
}

// sentences leaves out the empty ones.
func sentences(texts ...string) page.List {
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

// A sizeSeries is a probe at every working set.
type sizeSeries struct {
	chart.Key
	at func(bytes int) stats.Sample
}

func bandwidthSeries(m findings.Machine) []sizeSeries {
	var all []sizeSeries
	for rung, cores := range m.CoreCounts() {
		all = append(all,
			sizeSeries{chart.Key{Name: "read on " + coresText(cores), Rung: rung}, func(bytes int) stats.Sample {
				return m.Bandwidth(probe.Reading(bytes, cores))
			}},
			sizeSeries{chart.Key{Name: "update on " + coresText(cores), Family: "aos", Rung: rung}, func(bytes int) stats.Sample {
				return m.Bandwidth(probe.Updating(bytes, cores))
			}})
	}
	return all
}

func coresText(cores int) string {
	if cores == 1 {
		return "1 core"
	}
	return fmt.Sprint(cores, " cores")
}

// A machineReport lays out the section about the machine.
type machineReport struct {
	*Report
	findings.Machine
}

// probes reports false if the run has none.
func (r *Report) probes() (findings.Machine, bool) {
	if r.run.Probes == nil || r.run.MissingProbes() >= r.run.Samples {
		return findings.Machine{}, false
	}
	return findings.Machine{Plan: *r.run.Probes, Caches: r.run.Machine.Caches, Results: r.run.Probed}, true
}

func (r *Report) machine() []page.Block {
	probes, ok := r.probes()
	if !ok {
		return nil
	}
	m := machineReport{r, probes}
	return slices.Concat(
		[]page.Block{page.Paragraph("What this machine charges, measured by small probes after each round of timings.")},
		MachineSummary(m.Machine), m.latency(), m.bandwidth(), m.kernels(), m.branches(), m.sharing())
}

func (m machineReport) figure(what, title, subtitle string, body chart.Body) page.Figure {
	return m.addFigure("machine-"+what, chart.Chart{Title: title, Subtitle: subtitle, Body: body})
}

func (m machineReport) probed(details ...string) string {
	return m.measured(append([]string{"machine probes"}, details...)...)
}

func (m machineReport) bySize(yLabel string, series ...sizeSeries) chart.Lines {
	lines := chart.Lines{XLabel: "working set", YLabel: yLabel, XText: human.Bytes}
	for _, size := range m.Sizes {
		lines.X = append(lines.X, float64(size))
	}
	for _, s := range series {
		line := chart.Line{Key: s.Key}
		for _, size := range m.Sizes {
			line.Y = append(line.Y, booklet.Estimate(s.at(size)))
		}
		lines.Lines = append(lines.Lines, line)
	}
	for level, size := range []int{m.Caches.L1, m.Caches.L2, m.Caches.L3} {
		if size > 0 {
			lines.Marks = append(lines.Marks, chart.Mark{X: float64(size), Label: fmt.Sprintf("L%d %s", level+1, human.Bytes(float64(size)))})
		}
	}
	return lines
}

func (m machineReport) latency() []page.Block {
	lines := m.bySize("ns per load (lower is better)", sizeSeries{chart.Key{Name: "pointer chase"}, func(bytes int) stats.Sample {
		return m.Time(probe.LatencyName(bytes))
	}})
	return []page.Block{
		page.Heading("Latency"), m.figure("latency", "The latency staircase", m.probed(bandsNote), lines),
		page.Note("Each load gives the address of the next, in an order that no prefetcher follows. The large sets also miss the TLB, " +
			"as a Go heap does. A step that comes before its cache's mark may mean that the cache is shared with other work."),
	}
}

func (m machineReport) bandwidth() []page.Block {
	lines := m.bySize("GB/s, read plus written (higher is better)", bandwidthSeries(m.Machine)...)
	instructions := "plain Go"
	if path := m.Results.Config("simd"); path != "go" && path != "" {
		instructions = strings.ToUpper(path) + " loads and stores"
	}
	return []page.Block{
		page.Heading("Bandwidth"), m.figure("bandwidth", "Streaming bandwidth by working set", m.probed(instructions, bandsNote), lines),
		page.Note("An update reads each byte and writes it back, and counts it twice. Several cores share the working set, each taking a part."),
	}
}

func (m machineReport) branches() []page.Block {
	lines := chart.Lines{
		XLabel: "how often the branch is taken, at random", YLabel: "ns per step (lower is better)",
		XText: func(x float64) string { return human.Exact(x) + "%" }, Lines: []chart.Line{{Key: chart.Key{Name: "one branch"}}},
	}
	for _, percent := range probe.TakenShares() {
		lines.X = append(lines.X, float64(percent))
		lines.Lines[0].Y = append(lines.Lines[0].Y, booklet.Estimate(m.Time(probe.BranchName(percent))))
	}
	return []page.Block{page.Heading("Branches"), m.figure("branches", "The cost of a branch that cannot be predicted", m.probed(bandsNote), lines)}
}

func (m machineReport) sharing() []page.Block {
	if m.Cores < 2 {
		return nil
	}
	bars := chart.Bars{Panels: []chart.Panel{{Title: "atomic add"}, {Title: "plain add"}}}
	for rung, apart := range probe.Distances() {
		bars.Keys = append(bars.Keys, chart.Key{Name: fmt.Sprint(apart, " bytes apart"), Rung: rung})
		for i := range bars.Panels {
			ns := m.Time(probe.Sharing{Apart: apart, Atomic: i == 0}.Name()).Median
			bars.Full = max(bars.Full, ns)
			bars.Panels[i].Bars = append(bars.Panels[i].Bars, chart.Bar{Value: ns, Label: human.Number(ns)})
		}
	}
	return []page.Block{
		page.Heading("False sharing"),
		m.figure("false-sharing", "Two cores add to counters of their own: ns per add", m.probed("medians", "lower is better"), bars),
		page.Note("Counters 8 bytes apart share a cache line. A core can gather plain stores while it waits for the line; an atomic add must wait each time."),
	}
}

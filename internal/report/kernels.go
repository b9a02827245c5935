package report

import (
	"fmt"
	"slices"

	"example.com/dodbench/internal/render/chart"
	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/report/findings"
	"example.com/dodbench/internal/results/stats"
)

// kernels sets each streaming kernel against the bandwidth measured for it.
func (m machineReport) kernels() []page.Block {
	table := page.Table{
		Folded: "The figures: kernels and their probes", Numbers: 3,
		Header: []string{
			"Scenario", "Form", "At", "Bytes moved per entity",
			"Kernel, GB/s", "Probe, GB/s", "Probe's cores", "Share", "95% interval",
		},
	}
	var blocks []page.Block
	for _, s := range m.scenarios {
		blocks = append(blocks, m.kernelsOf(s, &table)...)
	}
	if blocks == nil {
		return nil
	}
	return slices.Concat([]page.Block{
		page.Heading("Streaming kernels against the bandwidth"),
		page.Note("100% is a probe that only moves what the kernel does: as many bytes, read and written back in the same proportion, " +
			"on one core, or for a parallel form on one or all, whichever is faster. A kernel near 100% can gain only by moving fewer bytes; " +
			"one far below is held back by its instructions. ≈ marks one that is equal to its probe within 5%, " +
			"and ? one that is unresolved against it, whose interval is in the table."),
	}, blocks, []page.Block{table})
}

// kernelsOf adds a scenario's kernels to the table, and charts them at up to four sizes.
func (m machineReport) kernelsOf(s *findings.Scenario, table *page.Table) []page.Block {
	var points []*findings.Point
	for _, p := range s.Points {
		streaming := &findings.Point{Point: p.Point}
		for _, r := range p.Results {
			if share, ok := m.Share(r); ok {
				streaming.Results = append(streaming.Results, r)
				table.Rows = append(table.Rows, page.Row(s.Name, r.Form.Name, s.Label(p), human.Number(r.Case.Traffic.Moved()),
					human.Number(share.Kernel), human.Number(share.Ceiling), fmt.Sprint(share.Cores),
					shareText(share), shareInterval(share)))
			}
		}
		if streaming.Results != nil {
			points = append(points, streaming)
		}
	}
	if points == nil {
		return nil
	}
	forms := s.FormsAt(points)
	bars := chart.Bars{Keys: keys(forms), Full: 1}
	for _, p := range spaced(points, 4) {
		bars.Panels = append(bars.Panels, panel(s.Label(p), p, forms, func(r *findings.Result) chart.Bar {
			share, _ := m.Share(r)
			return chart.Bar{Value: min(1, share.Kernel/share.Ceiling), Label: shareText(share)}
		}))
	}
	subtitle := m.probed("time of the probe over that of the kernel", "more is better")
	return []page.Block{scenarioReport{m.Report, s}.figure("bandwidth", "share of the measured bandwidth", subtitle, bars)}
}

func shareText(s findings.Share) string {
	text := fmt.Sprintf("%.0f%%", 100*s.Kernel/s.Ceiling)
	switch s.Gain.Verdict {
	case stats.Equal:
		return text + " ≈"
	case stats.Unresolved:
		return text + " ?"
	}
	return text
}

func shareInterval(s findings.Share) string {
	if !s.Gain.HasInterval() {
		return ""
	}
	return fmt.Sprintf("%.0f%% to %.0f%%", 100/s.Gain.High, 100/s.Gain.Low)
}

// spaced returns at most count items, evenly spread from the first to the last.
func spaced[T any](items []T, count int) []T {
	if len(items) <= count {
		return items
	}
	chosen := make([]T, count)
	for i := range chosen {
		chosen[i] = items[(i*(len(items)-1)+count-2)/(count-1)]
	}
	return chosen
}

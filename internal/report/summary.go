package report

import (
	"io"
	"strings"

	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/report/findings"
)

// WriteSummary writes the times and the conclusions for a terminal.
func (r *Report) WriteSummary(w io.Writer) error {
	summary := page.Page{Intro: []page.Block{page.Heading(r.book.Page.Title), r.headline()}}
	summary.Sections = r.summarySections()
	if r.distribution != nil {
		summary.Sections = append(summary.Sections, page.Section{Title: distributionTitle, Blocks: []page.Block{page.List(r.distribution.Sentences())}})
	}
	if gaps := append(r.warnings(), r.skipped()...); len(gaps) > 0 {
		summary.Sections = append(summary.Sections, page.Section{Title: "Notes on this run", Blocks: gaps})
	}
	return summary.WriteText(w)
}

func (r *Report) summarySections() []page.Section {
	if r.run.Origin != nil {
		return contestSummary(r.scenarios)
	}
	var sections []page.Section
	for _, s := range r.scenarios {
		sr := scenarioReport{r, s}
		section := page.Section{Title: strings.TrimSpace(s.Name + ": ns per " + s.Entity + ". " + sr.conditions())}
		for _, points := range s.Groups() {
			section.Blocks = append(section.Blocks, sr.summaryTable(points))
		}
		if hasRoom := len(r.scenarios) == 1; hasRoom {
			for _, trials := range s.TrialsByInput() {
				section.Blocks = append(section.Blocks, sr.trialTable(trials))
			}
		}
		section.Blocks = append(section.Blocks, sr.conclusions())
		sections = append(sections, section)
	}
	if blocks := r.conditionsOverview(); blocks != nil {
		sections = append(sections, page.Section{Title: conditionsTitle, Blocks: blocks})
	}
	return sections
}

// summaryTable has a group of points, and then the last one's misses and gains.
func (s scenarioReport) summaryTable(group []*findings.Point) page.Table {
	const widest = 8
	points := group
	for len(points) > widest { // keep every other one, and the last
		var fewer []*findings.Point
		for i := (len(points) - 1) % 2; i < len(points); i += 2 {
			fewer = append(fewer, points[i])
		}
		points = fewer
	}
	table := s.formTable(points, func(_ *findings.Point, r *findings.Result) page.Cell {
		return page.Text(human.Number(r.Time.Median))
	})
	addColumn := func(title string, p *findings.Point, text func(*findings.Result) string) {
		table.Header = append(table.Header, title+s.At(p))
		for i, f := range s.FormsAt(points) {
			table.Rows[i] = append(table.Rows[i], nil)
			if r := p.Result(f.Name); r != nil {
				table.Rows[i][len(table.Header)-1] = page.Text(text(r))
			}
		}
	}
	if simulated := simulatedAmong(group); len(simulated) > 0 {
		addColumn("simulated L1 misses", simulated[len(simulated)-1], func(r *findings.Result) string { return missesBar(r, cachesim.UnitL1).Label })
	}
	last := points[len(points)-1]
	addColumn("gain", last, func(r *findings.Result) string {
		if parent := s.Parent(last, r); parent != nil {
			return findings.Versus(r, parent)
		}
		return ""
	})
	return table
}

package report

import (
	"slices"

	"example.com/dodbench/internal/compare"
	"example.com/dodbench/internal/findings"
	"example.com/dodbench/internal/human"
	"example.com/dodbench/internal/page"
	"example.com/dodbench/internal/suite"
)

var families = []suite.Family{suite.OOP, suite.AoS, suite.SoA, suite.DOD}

// overview sets every scenario against every form.
func (r *Report) overview() page.Section {
	table := page.Table{Header: []string{"Scenario", "At", "Objects", "Arrays of structs", "Structs of arrays", "Tables and others"}}
	for _, s := range r.scenarios {
		points := s.Ends()
		if hardest := s.Hardest(); hardest != nil && !slices.Contains(points, hardest) {
			points = append(points, hardest)
		}
		for i, p := range points {
			row := append([]page.Cell{nil, page.Text(s.Label(p))}, glance(p)...)
			if i == 0 {
				row[0] = page.Cell{{Text: s.Name, Link: s.Name}}
			}
			table.Rows = append(table.Rows, row)
		}
	}
	return page.Section{Title: "Overview", Blocks: []page.Block{
		page.Paragraph("Every form against the fastest object-oriented form in its row: ▲ faster, ▼ slower, ≈ no significant difference, " +
			"? too few samples. A scenario has rows for a small and a large input, and for the one where data-oriented design does worst. " +
			"Its other parameters have the defaults that its section gives."),
		table, page.Heading("Where data-oriented design loses"), page.List(findings.Defeats(r.scenarios)),
	}}
}

// glance returns a cell for each family.
func glance(p *findings.Point) []page.Cell {
	cells, base := make([]page.Cell, len(families)), p.Baseline()
	for _, r := range p.Results {
		g := r.Against(base)
		span := page.Span{Text: r.Form.Name + " " + mark(g), Tone: tone(g)}
		if r == base {
			span = page.Span{Text: r.Form.Name + " " + human.Number(r.Time.Median) + " ns", Tone: page.Base}
		}
		column := slices.Index(families, r.Form.Family)
		if column < 0 {
			column = len(families) - 1
		}
		cells[column] = append(cells[column], span)
	}
	return cells
}

func mark(g compare.Gain) string {
	switch g.Verdict {
	case compare.Faster:
		return "▲" + human.Ratio(g.Speedup)
	case compare.Slower:
		return "▼" + human.Ratio(1/g.Speedup)
	case compare.NoDifference:
		return "≈"
	}
	return "?"
}

package report

import (
	"cmp"
	"slices"

	"example.com/dodbench/internal/render/chart"
	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/report/findings"
	"example.com/dodbench/internal/results/stats"
	"example.com/dodbench/internal/suite"
)

var (
	families    = []suite.Family{suite.OOP, suite.AoS, suite.SoA, suite.DOD}
	familyNames = []string{"Objects", "Arrays of structs", "Structs of arrays", "Tables and others"}
)

// overview sets every scenario against every form.
func (r *Report) overview() page.Section {
	table := page.Table{Header: append([]string{"Scenario", "At"}, familyNames...)}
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
		r.dots("largest", "Every form, on the largest input of each scenario", func(s *findings.Scenario) *findings.Point {
			return s.Main()[len(s.Main())-1]
		}),
		page.Heading("Where data-oriented design loses"), page.List(findings.Defeats(r.scenarios)),
		r.dots("hardest", "Every form, on the input where data-oriented design does worst", func(s *findings.Scenario) *findings.Point {
			return cmp.Or(s.Hardest(), s.Main()[0])
		}),
		page.Heading("Form by form"),
		page.Paragraph("Every form against the fastest object-oriented form in its row: " + marksLegend + " " +
			"A scenario has rows for a small and a large input, and for the one where data-oriented design " +
			"does worst. Its other parameters have the defaults that its section gives."),
		table,
	}}
}

// dots charts one point of each scenario.
func (r *Report) dots(what, title string, at func(*findings.Scenario) *findings.Point) page.Figure {
	dots := chart.Dots{XLabel: "speed against the fastest object-oriented form (shaded is slower)"}
	for i, family := range families {
		dots.Legend = append(dots.Legend, chart.Key{Name: familyNames[i], Family: string(family)})
	}
	for _, s := range r.scenarios {
		dots.Rows = append(dots.Rows, dotRow(s, at(s)))
	}
	subtitle := r.measured("a marker is a form's ratio, shaped as in the scenario's own charts")
	return r.addFigure("overview-"+what, chart.Chart{Title: title, Subtitle: subtitle, Body: dots})
}

// dotRow names the fastest form among those that beat the baseline.
func dotRow(s *findings.Scenario, p *findings.Point) chart.DotRow {
	base, most := p.Baseline(), 0.0
	row := chart.DotRow{Label: s.Name + ", " + s.Label(p), Note: "no gain"}
	if base.Form.Family != suite.OOP {
		row.Label += ", against " + base.Form.Name
	}
	for _, r := range p.Results {
		g := r.Against(base)
		row.Dots = append(row.Dots, chart.Dot{Key: key(r.Form), Ratio: g.Speedup})
		switch {
		case g.Verdict == stats.Faster && g.Speedup > most:
			most, row.Note = g.Speedup, r.Form.Name+" "+findings.Describe(g)
		case g.Verdict == stats.Unresolved && r != base && most == 0:
			row.Note = g.Verdict.String()
		}
	}
	return row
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

const marksLegend = "▲ faster, ▼ slower, ≈ equal within 5%, and ? unresolved, with the ends of any 95% interval."

// mark writes a gain as marksLegend explains it.
func mark(g stats.Gain) string {
	arrow := func(ratio float64) string {
		if ratio < 1 {
			return "▲" + human.Ratio(1/ratio)
		}
		return "▼" + human.Ratio(ratio)
	}
	switch {
	case g.Verdict.Directed():
		return arrow(g.Value)
	case g.Verdict == stats.Equal:
		return "≈"
	case g.HasInterval():
		return "? " + arrow(g.Low) + " to " + arrow(g.High)
	}
	return "?"
}

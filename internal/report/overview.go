package report

import (
	"cmp"
	"slices"
	"strings"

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
	// leagueCharts name the overview's chart of each league.
	leagueCharts = [...]string{suite.Plain: "largest", suite.Vectors: "vectors", suite.EveryCore: "cores"}
)

const leaguesLegend = "Forms are compared within a league: plain Go on one core, vectors on one core, or every core. " +
	"A ratio is marked " + acrossLeagues + " if it also counts vector lanes or cores: where a league has no " +
	"object-oriented form, and on every core where only one of the two forms has vectors. " + findings.TooSmallToShare

// acrossLeagues marks a ratio that also counts vector lanes or cores.
const acrossLeagues = "†"

// overview sets every scenario against every form.
func (r *Report) overview() page.Section {
	blocks := []page.Block{page.Paragraph(leaguesLegend)}
	for _, league := range suite.Leagues() {
		title := "The forms " + league.Phrase() + ", on the largest input of each scenario"
		blocks = append(blocks, r.dots(leagueCharts[league], title, func(s *findings.Scenario) []chart.DotRow {
			return dotRows(s, s.Main()[len(s.Main())-1], league, "")
		})...)
	}
	blocks = append(blocks, page.Heading("Where data-oriented design loses"), page.List(findings.Defeats(r.scenarios)))
	blocks = append(blocks, r.dots("hardest", "Where data-oriented design does worst in a league", hardestRows)...)
	blocks = append(blocks, headed(conditionsTitle, r.conditionsOverview())...)
	return page.Section{Title: "Overview", Blocks: append(blocks,
		page.Heading("Form by form"),
		page.Paragraph("Every form against the fastest object-oriented form of its league in its row: "+marksLegend+" "+
			"A scenario has rows for a small and a large input, and for the one where data-oriented design "+
			"does worst. Its other parameters have the defaults that its section gives."),
		r.formByForm(),
	)}
}

func (r *Report) formByForm() page.Table {
	table := page.Table{Header: append([]string{"Scenario", "At"}, familyNames...)}
	for _, s := range r.scenarios {
		points := s.Ends()
		if hardest, _ := s.Hardest(); hardest != nil && !slices.Contains(points, hardest) {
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
	return table
}

// dots charts some rows of each scenario, if there are any.
func (r *Report) dots(what, title string, rows func(*findings.Scenario) []chart.DotRow) []page.Block {
	dots := chart.Dots{XLabel: "speed against the league's fastest object-oriented form (shaded is slower)"}
	for i, family := range families {
		dots.Legend = append(dots.Legend, chart.Key{Name: familyNames[i], Family: string(family)})
	}
	for _, s := range r.scenarios {
		dots.Rows = append(dots.Rows, rows(s)...)
	}
	if dots.Rows == nil {
		return nil
	}
	c := chart.Chart{Title: title, Body: dots}
	c.Subtitle = r.measured("a marker is a form's ratio, shaped as in the scenario's own charts")
	crosses := func(row chart.DotRow) bool { return strings.HasSuffix(row.Label, acrossLeagues) }
	if slices.ContainsFunc(dots.Rows, crosses) {
		c.Footnote = acrossLeagues + " Not layout alone: a form and its baseline differ in vectors or cores."
	}
	return []page.Block{r.addFigure("overview-"+what, c)}
}

func hardestRows(s *findings.Scenario) []chart.DotRow {
	p, league := s.Hardest()
	remark := ""
	if league != suite.Plain {
		remark = ", " + league.String()
	}
	return dotRows(s, cmp.Or(p, s.Main()[0]), league, remark)
}

// dotRows returns the row of a league's forms at a point, or none if there are none.
// It names the fastest among those that beat the baseline.
func dotRows(s *findings.Scenario, p *findings.Point, league suite.League, remark string) []chart.DotRow {
	results, base, most := p.In(league).Results, p.Baseline(league), 0.0
	if len(results) == 0 {
		return nil
	}
	row := chart.DotRow{Label: s.Name + ", " + s.Label(p) + remark, Note: "no gain"}
	if slices.ContainsFunc(results, base.Crosses) {
		row.Label += ", against " + base.Form.Name + acrossLeagues
	} else if base.Form.Family != suite.OOP {
		row.Label += ", against " + base.Form.Name
	}
	for _, r := range results {
		g := r.Against(base)
		row.Dots = append(row.Dots, chart.Dot{Key: key(r.Form), Ratio: g.Speedup})
		switch {
		case g.Verdict == stats.Faster && g.Speedup > most:
			most, row.Note = g.Speedup, r.Form.Name+" "+findings.Describe(g)
			if r.Crosses(base) {
				row.Note += acrossLeagues
			}
		case g.Verdict == stats.Unresolved && r != base && most == 0:
			row.Note = g.Verdict.String()
		}
	}
	return []chart.DotRow{row}
}

// glance returns a cell for each family.
func glance(p *findings.Point) []page.Cell {
	cells := make([]page.Cell, len(families))
	for _, r := range p.Results {
		base := p.Baseline(r.Form.League())
		g := r.Against(base)
		span := page.Span{Text: r.Form.Name + " " + mark(g), Tone: tone(g)}
		switch {
		case r == base:
			span = page.Span{Text: r.Form.Name + " " + human.Number(r.Time.Median) + " ns", Tone: page.Base}
		case r.Crosses(base):
			span.Text += acrossLeagues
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

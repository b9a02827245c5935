package plots

import (
	"fmt"
	"math"
	"strconv"

	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/report/booklet"
	"example.com/dodbench/internal/results/stats"
)

// table returns a family's numbers, as far as the page has room for them.
func (p *planner) table(t *topic) []page.Block {
	const mostColumns, mostUnfolded = 12, 12
	members, units := t.members[:min(len(t.members), booklet.MostRows-p.rows)], t.units[:min(len(t.units), mostColumns)]
	p.rows += len(members)
	p.leftOut = p.leftOut || len(members) < len(t.members)
	if len(members) == 0 {
		return nil
	}
	table := page.Table{Header: []string{"Benchmark", "Samples"}, Numbers: 1}
	if len(members) > mostUnfolded {
		table.Folded = fmt.Sprintf("The numbers of %d benchmarks", len(members))
	}
	for _, u := range units {
		table.Header = append(table.Header, booklet.Shorten(u[0].unit, 60))
	}
	for _, m := range members {
		row := []string{booklet.Shorten(booklet.Name(m.FullName), 300), strconv.Itoa(m.Samples)}
		for _, u := range units {
			row = append(row, cell(booklet.Measure{Name: u[0].unit}, stats.Summarize(m.Values(u[0].unit))))
		}
		table.Rows = append(table.Rows, page.Row(row...))
	}
	return []page.Block{table}
}

func cell(m booklet.Measure, s stats.Sample) string {
	switch spread := 100 * max(s.Hi-s.Median, s.Median-s.Lo) / math.Abs(s.Median); {
	case len(s.Values) == 0:
		return ""
	case s.HasInterval && spread < 1e4:
		return fmt.Sprintf("%s ± %.0f%%", m.Text(s.Median), spread)
	}
	return m.Text(s.Median)
}

func (p *planner) records(write func([]string)) {
	write([]string{"package", "instrument", "benchmark", "gomaxprocs", "unit", "samples", "median", "low", "high"})
	for _, e := range p.in.Entries {
		for _, m := range e.Metrics {
			record := []string{page.CSVText(e.Pkg), page.CSVText(e.Instrument), page.CSVText(booklet.Name(e.Name)), strconv.Itoa(e.Procs), page.CSVText(m.Unit)}
			write(append(record, stats.Summarize(m.Values).Record()...))
		}
	}
}

package compare

import (
	"cmp"
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"example.com/dodbench/internal/render/page"
)

// WriteMarkdown writes the warnings and the tables for a pull request.
func (c *Comparison) WriteMarkdown(w io.Writer) error {
	p := page.Page{Title: c.names[1] + " against " + c.names[0]}
	for _, warning := range c.Warnings {
		p.Intro = append(p.Intro, page.Warning(warning))
	}
	for _, g := range c.groups {
		section := page.Section{Title: cmp.Or(g.pkg, "Benchmarks"), Blocks: []page.Block{page.Note(strings.Join(g.settings(), " · "))}}
		for _, t := range g.tables {
			var notes footnotes
			table := page.Table{Header: []string{t.tidied, c.names[0], c.names[1], "vs base", "test"}, Numbers: 1}
			for _, r := range t.lines() {
				texts := []string{r.name}
				for side, center := range r.center {
					if r.spread[side] != "" {
						center += " ± " + r.spread[side]
					}
					texts = append(texts, center+notes.marks(r.notes[side]))
				}
				table.Rows = append(table.Rows, page.Row(append(texts, r.delta+" "+r.verdict, r.test+notes.marks(r.notes[2]))...))
			}
			section.Blocks = append(section.Blocks, table)
			for _, note := range notes.lines() {
				section.Blocks = append(section.Blocks, page.Note(note))
			}
		}
		p.Sections = append(p.Sections, section)
	}
	return p.WriteMarkdown(w)
}

var csvHeader = []string{
	"package", "instrument", "benchmark", "unit",
	"old_samples", "old_median", "old_low", "old_high", "new_samples", "new_median", "new_low", "new_high",
	"change_percent", "p", "verdict",
}

// WriteCSV writes a row for each benchmark and unit, in the units of the input.
func (c *Comparison) WriteCSV(w io.Writer) error {
	out := csv.NewWriter(w)
	_ = out.Write(csvHeader) // Error returns the first error
	for _, g := range c.groups {
		for _, t := range g.tables {
			for _, m := range t.matches {
				r := t.row(m, 1)
				record := []string{page.CSVText(g.pkg), page.CSVText(g.instrument), page.CSVText(r.name), page.CSVText(t.unit)}
				record = append(append(record, r.Old.Record()...), r.New.Record()...)
				_ = out.Write(append(record, t.csvChange(r)...))
			}
		}
	}
	out.Flush()
	return out.Error()
}

func (t *table) csvChange(r row) []string {
	record := make([]string, 3)
	if !r.Paired() {
		return record
	}
	if percent, defined := r.percent(); defined {
		record[0] = strconv.FormatFloat(percent, 'g', 6, 64)
	}
	if !t.Exact {
		record[1] = strconv.FormatFloat(r.p, 'g', 6, 64)
	}
	record[2] = r.verdict.String()
	return record
}

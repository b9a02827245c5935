package compare

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/dodbench/internal/render/align"

	"example.com/dodbench/internal/render/page"
)

// footnotes numbers the notes of one table. There are only a few different ones.
type footnotes []remark

var superscripts = [len(remarks) - 1]string{" ¹", " ²", " ³", " ⁴", " ⁵", " ⁶"}

// marks returns the number of a note after a space, or "".
func (f *footnotes) marks(note remark) string {
	if note == noRemark {
		return ""
	}
	if !slices.Contains(*f, note) {
		*f = append(*f, note)
	}
	return superscripts[slices.Index(*f, note)]
}

func (f *footnotes) lines() []string {
	lines := make([]string, len(*f))
	for i, note := range *f {
		lines[i] = superscripts[i][1:] + " " + remarks[note]
	}
	return lines
}

// WriteText writes the tables for a terminal, without the warnings.
func (c *Comparison) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	line := func(text string) { // Flush returns the first error
		_, _ = out.WriteString(strings.TrimRight(text, " "))
		_ = out.WriteByte('\n')
	}
	var shown []string
	for i, g := range c.groups {
		if i > 0 {
			line("")
		}
		settings := g.settings()
		for _, setting := range settings {
			if !slices.Contains(shown, setting) || len(settings) != len(shown) {
				line(page.Printable(setting))
			}
		}
		shown = settings
		for j, t := range g.tables {
			if j > 0 {
				line("")
			}
			c.writeTable(t, line)
		}
	}
	return out.Flush()
}

// textCells returns a row as the cells of the columns that writeTable lays out.
func textCells(r cells, notes *footnotes) []string {
	const columns = 12
	texts := append(make([]string, 0, columns), page.Printable(r.name))
	for side, center := range r.center {
		sign := ""
		if r.spread[side] != "" {
			sign = "±"
		}
		texts = append(texts, center, sign, r.spread[side], notes.marks(r.notes[side]))
	}
	test, end := "", notes.marks(r.notes[2])
	if r.test != "" {
		test = " (" + r.test + ")"
	}
	if r.verdict != "" {
		end += " " + r.verdict
	}
	return append(texts, r.delta, test, end)
}

func (c *Comparison) writeTable(t *table, line func(string)) {
	// Each side has a center, a sign, a spread and a note's mark.
	side := align.Columns{{Gap: 3, Right: true}, {Gap: 1, Width: 1}, {Gap: 1, Right: true}, {}}
	columns := slices.Concat(align.Columns{{}}, side, side, align.Columns{align.Right, {}, {}})
	name, before, after, deltaAndTest := columns[0:1], columns[1:5], columns[5:9], columns[9:11]
	rows := t.lines()
	var notes footnotes
	for _, r := range rows {
		columns.Fit(textCells(r, &notes)...)
	}

	// The heading of the new side goes on over the deltas, if there are any.
	widen := func(over align.Columns, heading string) { over[0].Width += max(0, align.Width(heading)-over.Span()) }
	widen(before, t.tidied)
	widen(before, c.names[0])
	widen(after, t.tidied)
	versus := ""
	if deltaAndTest.Span() == 0 {
		widen(after, c.names[1])
	} else {
		versus = fmt.Sprintf("  %-*s", max(deltaAndTest.Span(), align.Width(c.names[1])-after.Span()-2), "vs base")
	}
	over := func(text string, width int) string { return align.Center(page.Printable(text), width) }
	heading := func(left, right string) { line(over("", name.Span()) + " │ " + left + " │ " + right + " │") }
	heading(over(c.names[0], before.Span()), over(c.names[1], after.Span()+len(versus)))
	heading(over(t.tidied, before.Span()), over(t.tidied, after.Span())+versus)

	for _, r := range rows {
		line(columns.Line(textCells(r, &notes)...))
	}
	for _, note := range notes.lines() {
		line(note)
	}
}

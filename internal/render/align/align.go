// Package align lines up the columns of a table for a terminal.
package align

import (
	"strings"
	"unicode/utf8"
)

// Widest keeps one very long cell from padding every other row.
const Widest = 160

// A Column says where its cells go. A cell that is too wide pushes the rest of its row along.
type Column struct {
	Gap   int  // the spaces before it
	Right bool // its cells end together
	Width int
}

// Left and Right are columns at the usual distance from the one before.
var (
	Left  = Column{Gap: 2}
	Right = Column{Gap: 2, Right: true}
)

// Columns are those of one table. A row may have fewer cells, and never more.
type Columns []Column

// Text returns the rows as lines, with each column as wide as its cells need.
func (cs Columns) Text(rows [][]string) string {
	for _, row := range rows {
		cs.Fit(row...)
	}
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(cs.Line(row...) + "\n")
	}
	return text.String()
}

// Fit widens the columns to hold a row.
func (cs Columns) Fit(row ...string) {
	for i, cell := range row {
		cs[i].Width = max(cs[i].Width, Width(cell))
	}
}

// Line returns a row, with no space or newline at its end.
func (cs Columns) Line(row ...string) string {
	var line strings.Builder
	line.Grow(cs[0].Gap + cs.Span())
	for i, cell := range row {
		before, after := 0, cs[i].Width-utf8.RuneCountInString(cell)
		if cs[i].Right {
			before, after = after, before
		}
		line.WriteString(spaces(cs[i].Gap + max(0, before)))
		line.WriteString(cell)
		line.WriteString(spaces(after))
	}
	return strings.TrimRight(line.String(), " ")
}

// Span returns the width of some columns together, with the gaps between them.
func (cs Columns) Span() int {
	span := -cs[0].Gap
	for _, c := range cs {
		span += c.Gap + c.Width
	}
	return span
}

// Width returns the width of the column that a cell asks for.
func Width(cell string) int { return min(utf8.RuneCountInString(cell), Widest) }

// Center pads a text on both sides to a width.
func Center(text string, width int) string {
	spare := width - utf8.RuneCountInString(text)
	return spaces(spare/2) + text + spaces(spare-spare/2)
}

func spaces(n int) string { return strings.Repeat(" ", max(0, n)) }

package compare

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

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

// The columns of a table for a terminal. Each side has a center, a spread and notes.
const (
	nameColumn  = 0
	sideColumns = 3
	deltaColumn = 1 + 2*sideColumns
	testColumn  = deltaColumn + 1
	columns     = testColumn + 2
)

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

func textColumns(r cells, notes *footnotes) [columns]string {
	texts := [columns]string{nameColumn: r.name, deltaColumn: r.delta}
	for side := range r.center {
		copy(texts[1+side*sideColumns:], []string{r.center[side], r.spread[side], notes.marks(r.notes[side])})
	}
	if r.test != "" {
		texts[testColumn] = " (" + r.test + ")"
	}
	if texts[testColumn+1] = notes.marks(r.notes[2]); r.verdict != "" {
		texts[testColumn+1] += " " + r.verdict
	}
	return texts
}

func (c *Comparison) writeTable(t *table, line func(string)) {
	rows := t.lines()
	var notes footnotes
	var widths [columns]int
	for _, r := range rows {
		for i, text := range textColumns(r, &notes) {
			widths[i] = max(widths[i], min(length(text), page.WidestColumn))
		}
	}
	const plusMinus = " ± "
	var spans [2]int
	for side := range spans {
		at := widths[1+side*sideColumns:]
		heading := length(t.tidied)
		if side == 0 || widths[deltaColumn] == 0 {
			heading = max(heading, length(c.names[side]))
		}
		at[0] = max(at[0], min(heading, page.WidestColumn)-length(plusMinus)-at[1]-at[2])
		spans[side] = at[0] + length(plusMinus) + at[1] + at[2]
	}
	versus := ""
	if widths[deltaColumn] > 0 {
		rest := max(widths[deltaColumn]+widths[testColumn], min(length(c.names[1]), page.WidestColumn)-spans[1]-2)
		versus = "  " + padRight("vs base", rest)
	}
	indent := padRight("", widths[nameColumn])
	line(indent + " │ " + centered(c.names[0], spans[0]) + " │ " + centered(c.names[1], spans[1]+length(versus)) + " │")
	line(indent + " │ " + centered(t.tidied, spans[0]) + " │ " + centered(t.tidied, spans[1]) + versus + " │")
	var parts []string
	for _, r := range rows {
		texts := textColumns(r, &notes)
		pad := func(column int) string { return spaces(widths[column] - length(texts[column])) }
		name := page.Printable(r.name)
		parts = append(parts[:0], name, spaces(widths[nameColumn]-length(name)))
		for side := range spans {
			at, separator := 1+side*sideColumns, plusMinus
			if texts[at+1] == "" {
				separator = "   "
			}
			parts = append(parts, "   ", pad(at), texts[at], separator, pad(at+1), texts[at+1], texts[at+2], pad(at+2))
		}
		parts = append(parts, "  ", pad(deltaColumn), r.delta, texts[testColumn], pad(testColumn), texts[testColumn+1])
		line(strings.Join(parts, ""))
	}
	for _, note := range notes.lines() {
		line(note)
	}
}

func length(text string) int { return utf8.RuneCountInString(text) }

func spaces(n int) string { return strings.Repeat(" ", max(0, n)) }

func padRight(text string, width int) string { return text + spaces(width-length(text)) }

func centered(text string, width int) string {
	return padRight(spaces((width-length(text))/2)+page.Printable(text), width)
}

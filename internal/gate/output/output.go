// Package output writes the gate's report: for a terminal, as Markdown, as JSON
// and as one HTML file. Each leads with the verdict, and names stay text in each.
package output

import (
	"bytes"
	"fmt"
	"io"
	"math"

	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/render/page"
)

// Text writes the report for a terminal. Unless all is set, a long report keeps
// to what needs attention.
func Text(w io.Writer, r *gate.Report, all bool) error {
	v := newView(r, 30, "; pass --all to see them")
	if all {
		v.room = math.MaxInt
	}
	p := page.Page{Intro: []page.Block{page.Paragraph(v.headline()), page.Paragraph(v.tally())}}
	p.Sections = v.sections(v.others(v.room < len(r.Rows)))
	return p.WriteText(w)
}

// MaxMarkdownBytes leaves room for a few lines more in a comment on GitHub, which
// holds 65,536 characters. A job summary holds 1 MiB.
const MaxMarkdownBytes = 60_000

// Markdown writes the report for a pull request or a job summary, with as many
// rows as fit in MaxMarkdownBytes.
func Markdown(w io.Writer, r *gate.Report) error {
	v := newView(r, 200, "; the HTML and JSON outputs have them")
	for {
		p := page.Page{Title: v.headline(), Intro: []page.Block{page.Paragraph(v.tally())}}
		p.Sections = v.sections(v.foldedOthers())
		var text bytes.Buffer
		if err := p.WriteMarkdown(&text); err != nil {
			return err
		}
		if text.Len() <= MaxMarkdownBytes || v.room == 0 {
			_, err := text.WriteTo(w)
			return err
		}
		v.room = v.room * 2 / 3
	}
}

// HTML writes the whole report as one file, with charts of the largest changes.
func HTML(w io.Writer, r *gate.Report) error {
	v := newView(r, math.MaxInt, "")
	figures, err := v.figures()
	if err != nil {
		return fmt.Errorf("drawing the changes: %w", err)
	}
	p := page.Page{Title: v.headline(), Intro: []page.Block{page.Paragraph(v.tally())}}
	p.Sections = v.sections(page.Section{Title: "Charts", Blocks: figures}, v.foldedOthers())
	return p.WriteHTML(w)
}

package page

import (
	"fmt"
	"html"
	"io"
	"regexp"
	"strings"
)

// WriteMarkdown writes the page in the dialect of git hosts, which has tables.
// Without a title, it can be a part of another page.
func (p Page) WriteMarkdown(w io.Writer) error {
	var out strings.Builder
	if p.Title != "" {
		fmt.Fprintf(&out, "# %s\n", Markdown(p.Title))
	}
	markdownBlocks(&out, p.Intro)
	for _, s := range p.Sections {
		fmt.Fprintf(&out, "\n## %s\n", Markdown(s.Title))
		markdownBlocks(&out, s.Blocks)
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func markdownBlocks(out *strings.Builder, blocks []Block) {
	for _, block := range blocks {
		switch b := block.(type) {
		case Heading:
			fmt.Fprintf(out, "\n### %s\n", Markdown(string(b)))
		case Paragraph, Note:
			fmt.Fprintf(out, "\n%s\n", Markdown(fmt.Sprint(b)))
		case Warning:
			separator := "\n"
			for line := range strings.Lines(string(b)) {
				fmt.Fprintf(out, "%s> %s\n", separator, Markdown(line))
				separator = ">\n"
			}
		case List:
			if len(b) > 0 {
				out.WriteString("\n")
			}
			for _, item := range b {
				fmt.Fprintf(out, "- %s\n", Markdown(item))
			}
		case Verbatim:
			out.WriteString("\n" + b.indented())
		case Source:
			out.WriteString("\n")
			for line := range strings.Lines(Printable(string(b))) {
				fmt.Fprintf(out, "    %s\n", strings.TrimSuffix(line, "\n"))
			}
		case Figure:
			fmt.Fprintf(out, "\n![%s](%s)\n", Markdown(b.Description), b.File)
		case Table:
			markdownTable(out, b)
		}
	}
}

// indented returns a block of code, which no line can end as it could end a fenced one.
func (v Verbatim) indented() string {
	var out strings.Builder
	for _, line := range v {
		fmt.Fprintf(&out, "    %s\n", oneLine(line))
	}
	return out.String()
}

func markdownTable(out *strings.Builder, t Table) {
	if t.Folded != "" {
		fmt.Fprintf(out, "\n<details><summary>%s</summary>\n", html.EscapeString(oneLine(t.Folded)))
		defer out.WriteString("\n</details>\n")
	}
	rule := "|"
	out.WriteString("\n|")
	for i, title := range t.Header {
		fmt.Fprintf(out, " %s |", Markdown(title))
		if rule += "---"; t.numeric(i) {
			rule += ":"
		}
		rule += "|"
	}
	out.WriteString("\n" + rule + "\n")
	for _, row := range t.Rows {
		for _, cell := range row {
			var spans []string
			for _, span := range cell {
				text := Markdown(span.Text)
				if span.Tone == Code {
					indent := len(span.Text) - len(strings.TrimLeft(span.Text, " "))
					text = "<code>" + strings.Repeat("&nbsp;", indent) + text + "</code>"
				}
				if span.Tone == Name { // in code, a git host makes no mention or link of it
					text = "<code>" + text + "</code>"
				}
				if span.Link != "" {
					text = fmt.Sprintf("[%s](#%s)", text, anchor(span.Link))
				}
				spans = append(spans, text)
			}
			fmt.Fprintf(out, "| %s ", strings.Join(spans, "<br>"))
		}
		out.WriteString("|\n")
	}
}

const markupCharacters = "\\`*_[]<>|&~$#"

var (
	markup = func() *strings.Replacer {
		var pairs []string
		for _, c := range markupCharacters {
			pairs = append(pairs, string(c), `\`+string(c))
		}
		return strings.NewReplacer(pairs...)
	}()
	startOfList = regexp.MustCompile(`^(\d*)([-+.)])( |$)`)
)

// Markdown makes text one line that a Markdown page shows as it is.
func Markdown(text string) string {
	if text = oneLine(text); strings.ContainsAny(text, markupCharacters) {
		text = markup.Replace(text)
	}
	if text != "" && text[0] <= '9' {
		text = startOfList.ReplaceAllString(text, `$1\$2$3`)
	}
	return text
}

func oneLine(text string) string { return strings.Join(strings.Fields(Printable(text)), " ") }

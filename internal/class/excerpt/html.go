package excerpt

import (
	"fmt"
	"html"
	"html/template"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// HTML returns the contents of a pre element. Each line is a span of the class
// "line", or a mark if it is marked, and its --depth is its number of tabs. Tokens
// have the classes "keyword", "comment" and "literal", and a gap "omitted".
func (e Excerpt) HTML() (template.HTML, error) {
	var source strings.Builder
	for _, l := range e.lines {
		source.WriteString(strings.TrimLeft(l.text, "\t") + "\n")
	}
	tokens, err := chroma.Tokenise(lexers.Go, nil, source.String())
	if err != nil {
		return "", err
	}
	var out strings.Builder
	for i, tokens := range chroma.SplitTokensIntoLines(tokens)[:len(e.lines)] {
		l, tag := e.lines[i], "span"
		if l.marked {
			tag = "mark"
		}
		fmt.Fprintf(&out, `<%s class="line" style="--depth:%d">`, tag, len(l.text)-len(strings.TrimLeft(l.text, "\t")))
		if l.gap {
			out.WriteString(`<span class="omitted" title="Lines left out">•••</span>`)
		}
		for _, t := range tokens {
			if text := html.EscapeString(t.Value); classOf(t.Type) == "" {
				out.WriteString(strings.ReplaceAll(text, "(", "(<wbr>")) // so that a long call wraps between names
			} else {
				fmt.Fprintf(&out, `<span class="%s">%s</span>`, classOf(t.Type), text)
			}
		}
		fmt.Fprintf(&out, "</%s>", tag)
	}
	return template.HTML(out.String()), nil
}

func classOf(t chroma.TokenType) string {
	switch t.Category() {
	case chroma.Keyword:
		return "keyword"
	case chroma.Comment:
		return "comment"
	case chroma.Literal:
		return "literal"
	}
	return ""
}

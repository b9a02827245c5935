package page

import (
	_ "embed"
	"html/template"
	"io"
	"strings"
)

//go:embed page.html
var htmlSource string

var htmlTemplate = template.Must(template.New("page").Funcs(template.FuncMap{
	"kind":       Block.kind,
	"numeric":    Table.numeric,
	"anchor":     anchor,
	"hyphenated": func(text string) bool { return strings.Contains(text, "-") && !strings.Contains(text, " ") },
}).Parse(htmlSource))

// WriteHTML writes a page that needs nothing but the files of its figures.
func (p Page) WriteHTML(w io.Writer) error { return htmlTemplate.Execute(w, p) }

// anchor is also the name that git hosts give to a Markdown heading.
func anchor(title string) string { return strings.ToLower(strings.ReplaceAll(title, " ", "-")) }

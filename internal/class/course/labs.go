package course

import (
	"fmt"
	"strings"

	"example.com/dodbench/internal/class/lab"
)

// labs lists the labs, with links to their handouts.
func (p *page) labs() (string, error) {
	var cards []*page
	for _, l := range lab.All() {
		cards = append(cards, &page{Name: handoutName(l), Title: l.Title, Intro: markup("<p><code>%s</code>: %s</p>", l.Name, l.Summary)})
	}
	return p.show("lessons", cards)
}

func handoutName(l lab.Lab) string { return "lab-" + l.Name }

// handouts returns a page for each lab, with each hint hidden until it is asked for.
func (b *builder) handouts() ([]*page, error) {
	var pages []*page
	for _, l := range lab.All() {
		p := &page{builder: b, Name: handoutName(l), Title: l.Title}
		_, handout, _ := strings.Cut(l.Handout(), "\n")
		start := fmt.Sprintf("```sh\nclass lab start %s %[1]s\n```\n\n", l.Name)
		body, err := p.render(start + handout)
		if err != nil {
			return nil, err
		}
		for i, hint := range l.Hints() {
			html, err := p.render(hint)
			if err != nil {
				return nil, err
			}
			body += markup(`<details class="answer hint"><summary>Hint %s</summary>%s</details>`, fmt.Sprint(i+1), html)
		}
		p.Intro = markup(`<div class="handout">%s</div>`, body)
		pages = append(pages, p)
	}
	return pages, nil
}

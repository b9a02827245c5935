// Package plots charts anyone's benchmarks. It knows nothing about them but
// their names, from which it takes its axes.
package plots

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/dodbench/internal/bench/saved"
	"example.com/dodbench/internal/plumbing/group"
	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/report/booklet"
	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/results/stats"
)

// A topic is a family's part of the page.
type topic struct {
	family
	section int
	units   [][]unitOf // each unit, with the members that have it
	figures []page.Block
}

type unitOf struct {
	unit   string
	member int
}

type planner struct {
	booklet.Booklet
	in      *saved.Input
	rows    int
	leftOut bool
}

// New lays out the charts and tables of an input.
func New(in *saved.Input) *booklet.Booklet {
	p := &planner{in: in}
	p.Page.Title = "Benchmarks in " + filepath.Base(in.Name)
	p.Records = p.records
	// No page could show more, and laying them out takes time.
	const mostShown = 20_000
	shown := in.Entries[:min(len(in.Entries), mostShown)]
	p.leftOut = len(shown) < len(in.Entries)
	var topics []*topic
	for _, entries := range group.By(shown, func(e *results.Entry) results.Key { return results.Key{Instrument: e.Instrument, Pkg: e.Pkg} }) {
		if len(topics) >= booklet.MostCharts {
			p.leftOut = true
			break
		}
		for _, f := range families(entries) {
			if len(topics) >= booklet.MostCharts {
				p.leftOut = true
				break
			}
			topics = append(topics, newTopic(f, len(p.Page.Sections)))
		}
		p.Page.Sections = append(p.Page.Sections, page.Section{Title: booklet.Place(entries[0].Key), Blocks: describe(entries[0].Config)})
	}
	// If not all charts fit, every family's first unit comes before any second one.
	for _, t := range topics {
		p.draw(t, t.units[:min(1, len(t.units))])
	}
	for _, t := range topics {
		p.draw(t, t.units[min(1, len(t.units)):])
		blocks := &p.Page.Sections[t.section].Blocks
		*blocks = slices.Concat(*blocks, []page.Block{page.Heading(booklet.Shorten(t.title, 100))}, p.table(t), t.figures)
	}
	p.introduce()
	return &p.Booklet
}

func newTopic(f family, section int) *topic {
	var units []unitOf
	for i, m := range f.members {
		for _, metric := range m.Metrics {
			units = append(units, unitOf{metric.Unit, i})
		}
	}
	return &topic{family: f, section: section, units: group.By(units, func(u unitOf) string { return u.unit })}
}

func describe(c *results.Config) []page.Block {
	facts := []string{strings.Trim(c.Get("goos")+"/"+c.Get("goarch"), "/"), c.Get("cpu"), c.Toolchain(), c.Get("geometry")}
	if facts = slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }); len(facts) == 0 {
		return nil
	}
	return []page.Block{page.Note(booklet.Shorten(strings.Join(facts, " · "), 300))}
}

func (p *planner) introduce() {
	p.Page.Intro = []page.Block{page.Paragraph(fmt.Sprintf(
		"Benchmarks: %s. Each value is a median. Bands and whiskers are its 95%% interval, which needs %d samples or more.",
		human.Exact(float64(len(p.in.Entries))), stats.FewestForInterval))}
	p.Warn(p.in.Problems()...)
	if p.leftOut {
		p.Warn(booklet.Overflow)
	}
}

func (p *planner) draw(t *topic, units [][]unitOf) {
	const mostZeroNotes = 10
	for _, having := range units {
		if len(p.Charts) >= booklet.MostCharts {
			p.leftOut = true
			return
		}
		d := drawing{title: t.title, Measure: p.measure(having[0].unit)}
		allZero := true
		for _, u := range having {
			m := t.members[u.member]
			d.members = append(d.members, m)
			allZero = allZero && !slices.ContainsFunc(m.Values(d.Name), func(v float64) bool { return v != 0 })
		}
		if allZero && len(t.units) > 1 && len(t.figures) < mostZeroNotes {
			t.figures = append(t.figures, page.Note(booklet.Shorten(d.Name, 60)+" is 0 in every sample."))
			continue
		}
		d.layout = newLayout(d.members)
		for c := range d.charts() {
			if len(p.Charts) >= booklet.MostCharts {
				p.leftOut = true
				return
			}
			c.Subtitle = booklet.Shorten(d.Name, 40) + " in " + booklet.Place(d.members[0].Key)
			if d.members[0].Pkg == "" && d.members[0].Instrument == results.Clock {
				c.Subtitle = booklet.Shorten(d.Name, 40)
			}
			t.figures = append(t.figures, p.Figure(c, d.Name))
		}
	}
}

func (p *planner) measure(unit string) booklet.Measure {
	return booklet.Measure{Name: unit, Unit: p.in.Unit(unit)}
}

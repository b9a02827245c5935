package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/dodbench/internal/render/chart"
	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/report/booklet"
	"example.com/dodbench/internal/report/findings"
	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/suite"
)

// A scenarioReport lays out the section of one scenario.
type scenarioReport struct {
	*Report
	*findings.Scenario
}

func (s scenarioReport) section() page.Section {
	blocks := []page.Block{page.Paragraph(s.Idea + " " + s.conditions()), s.conclusions()}
	for _, part := range []func() []page.Block{
		s.sizes, s.ladder, s.underConditions, s.sweeps, s.caches, s.causes, s.native, s.hotLines, s.capacity, s.frames,
	} {
		blocks = append(blocks, part()...)
	}
	return page.Section{Title: s.Name, Blocks: blocks}
}

// conditions gives the parameters that labels leave out.
func (s scenarioReport) conditions() string {
	if s.Defaults() == "" {
		return ""
	}
	return "Unless shown otherwise: " + s.Defaults() + "."
}

// conclusions is what to remember of a scenario.
func (s scenarioReport) conclusions() page.List {
	var list page.List
	add := func(sentence string) {
		if sentence != "" {
			list = append(list, sentence)
		}
	}
	for _, p := range s.Ends() {
		add(s.Winner(p))
	}
	for _, series := range s.Series {
		overall, _ := s.Crossovers(series)
		add(overall)
		add(series.Spreading())
	}
	add(s.Defeat())
	return append(list, s.effects()...)
}

// figure adds a chart of the scenario.
func (s scenarioReport) figure(what, title, subtitle string, body chart.Body) page.Figure {
	return s.addFigure(s.Name+"-"+what, chart.Chart{Title: booklet.Shorten(s.Title(), 70) + ": " + title, Subtitle: subtitle, Footnote: s.conditions(), Body: body})
}

// addFigure adds a chart, under a file name that ends in a number if it is taken.
func (r *Report) addFigure(file string, c chart.Chart) page.Figure {
	base := notInFileNames.ReplaceAllString(file, "_")
	name := base
	for i := 2; r.book.Charts[name].Body != nil; i++ {
		name = fmt.Sprint(base, "-", i)
	}
	r.book.Charts[name] = c
	return figureOf(name, c)
}

func figureOf(name string, c chart.Chart) page.Figure {
	width, height := c.Size()
	return page.Figure{File: name + ".svg", Description: c.Title + ". " + c.Subtitle, Width: width, Height: height}
}

var notInFileNames = regexp.MustCompile(`[^a-z0-9-]`)

// measured is the subtitle of a chart of timings.
func (r *Report) measured(details ...string) string {
	parts := append([]string{"Measured on " + r.run.Machine.CPU + " by the clock"}, details...)
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "; ") + "."
}

func key(f suite.Form) chart.Key {
	if f.Family == "" {
		return chart.Nth(booklet.Shorten(f.Name, 40), f.Rung, f.Rung)
	}
	return chart.Key{Name: f.Name, Family: string(f.Family), Rung: f.Rung}
}

func keys(forms []suite.Form) []chart.Key {
	all := make([]chart.Key, len(forms))
	for i, f := range forms {
		all[i] = key(f)
	}
	return all
}

// medianText writes the median of a unit, or "" if there is none.
func medianText(b results.Benchmark, unit string, write func(float64) string) string {
	if v, ok := findings.Median(b, unit); ok {
		return write(v)
	}
	return ""
}

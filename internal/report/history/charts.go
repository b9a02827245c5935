package history

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/dodbench/internal/plumbing/group"
	"example.com/dodbench/internal/render/chart"
	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/report/booklet"
)

// A panel is the series of one chart.
type panel struct {
	title  string
	series []*series
}

// split returns what a name has in common with its rivals, and what tells it
// from them: "Sort/n=8" and "algo=quick" for "Sort/algo=quick/n=8".
func split(name string) (common, own string) {
	levels := strings.SplitN(booklet.Name(name), "/", 3)
	if len(levels) == 1 {
		return "", levels[0]
	}
	return strings.Join(append([]string{levels[0]}, levels[2:]...), "/"), levels[1]
}

// panels groups the series of one package and unit.
func panels(all []*series) []panel {
	const mostLines = 7
	var list []panel
	for _, rivals := range group.By(all, func(s *series) string { common, _ := split(s.FullName); return common }) {
		common, _ := split(rivals[0].FullName)
		pages := booklet.Evenly(rivals, mostLines)
		for i, page := range pages {
			title := booklet.Shorten(cmp.Or(common, "Benchmarks"), 100)
			if len(pages) > 1 {
				title += fmt.Sprintf(" (%d of %d)", i+1, len(pages))
			}
			list = append(list, panel{title, page})
		}
	}
	return list
}

func (h *History) chart(p panel) chart.Chart {
	m := h.measure(p.series[0].unit)
	body := chart.Curves{XLabel: "run", YLabel: m.Label(), YText: m.Text, Zoom: true}
	for i, label := range h.labels {
		body.Ticks = append(body.Ticks, chart.Mark{X: float64(i), Label: label})
	}
	changed := map[int][]string{}
	for i, s := range p.series {
		_, own := split(s.FullName)
		curve := chart.Curve{Key: chart.Nth(booklet.Shorten(own, 50), i, i)}
		for j, at := range s.points {
			curve.Points = append(curve.Points, chart.Point{X: float64(at.run), Estimate: booklet.Estimate(at.Sample), Apart: j > 0 && at.era != s.points[j-1].era})
		}
		body.Curves = append(body.Curves, curve)
		for _, c := range h.timelines[s.Key].changes {
			if !slices.Contains(changed[c.run], c.kind) {
				changed[c.run] = append(changed[c.run], c.kind)
			}
		}
	}
	for _, run := range slices.Sorted(maps.Keys(changed)) {
		body.Marks = append(body.Marks, chart.Mark{X: float64(run) - 0.5, Label: "other " + human.List(changed[run])})
	}
	c := chart.Chart{Title: p.title, Subtitle: booklet.Shorten(m.Name, 40) + " by run · " + booklet.Place(p.series[0].Key), Body: body}
	if len(changed) > 0 {
		c.Footnote = "Values on the two sides of a dashed line were not measured alike, and are not joined."
	}
	return c
}

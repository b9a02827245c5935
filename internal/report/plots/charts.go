package plots

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"strings"

	"example.com/dodbench/internal/plumbing/group"
	"example.com/dodbench/internal/render/chart"
	"example.com/dodbench/internal/report/booklet"
	"example.com/dodbench/internal/results/stats"
)

// A drawing is a family's values of one unit.
type drawing struct {
	title string
	booklet.Measure
	layout
	members []member // those that have the unit
}

func (d drawing) estimate(m member) chart.Estimate {
	return booklet.Estimate(stats.Summarize(m.Values(d.Name)))
}

// charts yields the drawing's charts, which have no subtitles yet.
func (d drawing) charts() iter.Seq[chart.Chart] {
	return func(yield func(chart.Chart) bool) {
		for _, facet := range group.By(d.members, func(m member) string { return m.label(d.facets) }) {
			title := strings.Join(strings.Fields(d.title+" "+facet[0].label(d.fixed)+" "+facet[0].label(d.facets)), " ")
			// A group is a line, or a row.
			groups, most, body := group.By(facet, func(m member) string { return m.label(d.within) }), mostRows, d.rows
			if d.x != nil {
				// One dimension alone may have more values than there are colors: dashes then tell them apart.
				most, body = 2*mostLines, d.curves
			}
			pages := booklet.Evenly(groups, most)
			for i, page := range pages {
				c := chart.Chart{Title: booklet.Shorten(title, 100), Body: body(page)}
				if len(pages) > 1 {
					c.Title += fmt.Sprintf(" (%d of %d)", i+1, len(pages))
				}
				if !yield(c) {
					return
				}
			}
		}
	}
}

func (d drawing) rows(groups [][]member) chart.Body {
	body := chart.Estimates{XLabel: d.Label(), XText: d.Text}
	for _, group := range groups {
		for _, m := range group {
			color := 0
			if len(d.within) > 1 {
				last := d.within[len(d.within)-1]
				color = last.values[m.parts[last.index].Value]
			}
			name := booklet.Shorten(cmp.Or(m.label(d.within), booklet.Name(m.Name)), 90)
			body.Rows = append(body.Rows, chart.EstimateRow{Key: chart.Nth(name, color, 0), Estimate: d.estimate(m)})
		}
	}
	return body
}

func (d drawing) curves(lines [][]member) chart.Body {
	labels := map[float64]string{}
	for _, line := range lines {
		for _, m := range line {
			value := m.parts[d.x.index].Value
			labels[d.x.axis.At[value]] = d.x.axis.Label[value]
		}
	}
	xs := slices.Sorted(maps.Keys(labels))
	place, spacing := spacingOf(xs)
	name := booklet.Shorten(cmp.Or(d.x.key, d.x.axis.Word, "sub-benchmark"), 60)
	body := chart.Curves{XLabel: name + spacing, YLabel: d.Label(), YText: d.Text}
	for _, x := range xs {
		body.Ticks = append(body.Ticks, chart.Mark{X: place(x), Label: labels[x]})
	}
	for _, line := range lines {
		curve := chart.Curve{Key: d.look(line[0])}
		for _, m := range line {
			curve.Points = append(curve.Points, chart.Point{X: place(d.x.axis.At[m.parts[d.x.index].Value]), Estimate: d.estimate(m)})
		}
		slices.SortStableFunc(curve.Points, func(a, b chart.Point) int { return cmp.Compare(a.X, b.X) })
		body.Curves = append(body.Curves, curve)
	}
	return body
}

// look gives a line the color of its first coordinate, and the dash of the others.
func (d drawing) look(m member) chart.Key {
	color, rung := 0, 0
	for i, dim := range d.within {
		if rank := dim.values[m.parts[dim.index].Value]; i == 0 {
			color = rank
		} else {
			rung = (rung*len(dim.values) + rank) % (1 << 20)
		}
	}
	name := m.label(d.within)
	if len(d.within) == 1 {
		rung = color + color/7 // the colors and the dashes would repeat together
		if d.within[0].wordy {
			name = m.parts[d.within[0].index].Value
		}
	}
	return chart.Nth(booklet.Shorten(name, 60), color, rung)
}

// spacingOf chooses a linear or a log axis for ascending xs, whichever spreads them more evenly.
func spacingOf(xs []float64) (place func(float64) float64, note string) {
	linear := func(x float64) float64 { return x }
	positive := xs
	if xs[0] == 0 {
		positive = xs[1:]
	}
	if xs[0] < 0 || len(positive) < 2 {
		return linear, ""
	}
	first, last := math.Log(positive[0]), math.Log(positive[len(positive)-1])
	if !(first < last) {
		return linear, ""
	}
	log := func(x float64) float64 {
		if x == 0 { // one average step before the rest
			return first - (last-first)/float64(len(positive)-1)
		}
		return math.Log(x)
	}
	widestGap := func(place func(float64) float64) (gap float64) {
		for i := range xs[1:] {
			gap = max(gap, place(xs[i+1])-place(xs[i]))
		}
		return gap / (place(xs[len(xs)-1]) - place(xs[0]))
	}
	switch {
	case widestGap(linear) <= 1.01*widestGap(log):
		return linear, ""
	case xs[0] == 0:
		return log, " (log scale, with 0 set apart)"
	}
	return log, " (log scale)"
}

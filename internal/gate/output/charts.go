package output

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/render/chart"
	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/results"
)

const chartRows = 20

var outcomes = map[gate.Verdict]chart.Outcome{
	gate.Regressed: chart.Worse, gate.Accepted: chart.Worse, gate.Improved: chart.Better,
}

// figures returns a chart of the timings and one of the counts, where there are any.
func (v *view) figures() ([]page.Block, error) {
	var figures []page.Block
	for _, kind := range []gate.Kind{gate.Timing, gate.Count} {
		c, ok := v.chart(kind)
		if !ok {
			continue
		}
		var svg bytes.Buffer
		if err := c.Write(&svg, "svg"); err != nil {
			return nil, err
		}
		width, height := c.Size()
		figures = append(figures, page.Figure{
			SVG: svg.Bytes(), Width: width, Height: height,
			Description: c.Title + ". The tables give the same figures.",
		})
	}
	return figures, nil
}

// chart shows the rows of a kind that were judged or should have been, those that need attention first.
func (v *view) chart(kind gate.Kind) (chart.Chart, bool) {
	rows := slices.DeleteFunc(slices.Clone(v.rows), func(row *gate.Row) bool {
		hadALimit := judged(row) || row.Verdict == gate.NotJudged
		return row.Kind != kind || !row.Paired() || !hadALimit
	})
	slices.SortStableFunc(rows, byAttention)
	var changes chart.Changes
	for _, row := range rows[:min(len(rows), chartRows)] {
		// The shading starts at the threshold or the floor, whichever is further out.
		limit := max(row.Threshold, row.Floor/max(math.Abs(row.Old.Median), math.SmallestNonzeroFloat64))
		if row.Old.Median == 0 {
			limit = 0
		}
		if row.Better == results.Higher {
			limit = -limit
		}
		changes.Rows = append(changes.Rows, chart.Change{
			Label:  shorten(strings.Replace(v.name(row), "Benchmark", "", 1), 56),
			Detail: fmt.Sprintf("%s → %s %s", value(row.Old), value(row.New), shorten(unit(row), 36)),
			Old:    shares(row.Old.Values, row.Old.Median), New: shares(row.New.Values, row.Old.Median),
			Median: row.Change(), Limit: limit,
			Note: change(row) + ", " + verdictOf(row).Text, Outcome: outcomes[row.Verdict],
		})
	}
	c := chart.Chart{
		Title:    "Change of the " + string(kind) + "s",
		Subtitle: fmt.Sprintf("%s against %s", shorten(v.report.New, 50), shorten(v.report.Old, 50)),
		Footnote: "Rings are old samples, dots are new ones, and the bar ends at the new median. " +
			"Shading is past the limit.",
		Body: changes,
	}
	if len(rows) > chartRows {
		c.Subtitle += fmt.Sprintf(": the %d of %s that need most attention", chartRows, plural(len(rows), string(kind)))
	}
	return c, len(rows) > 0
}

// shares returns some evenly spaced values, with the extremes, as changes from base.
func shares(values []float64, base float64) []float64 {
	const most = 40
	sorted := slices.Sorted(slices.Values(values))
	picked := make([]float64, min(len(sorted), most))
	for i := range picked {
		if v := sorted[i*(len(sorted)-1)/max(len(picked)-1, 1)]; v != base {
			picked[i] = (v - base) / math.Abs(base)
		}
	}
	return slices.Compact(picked)
}

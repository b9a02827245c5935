package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/dodbench/internal/instrument/frames"
	"example.com/dodbench/internal/render/chart"
	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/report/findings"
)

// frames shows the ticks one by one: their distribution, stages and spikes.
func (s scenarioReport) frames() []page.Block {
	var blocks []page.Block
	for _, p := range s.Points {
		recorded := &findings.Point{Point: p.Point, Results: slices.DeleteFunc(slices.Clone(p.Results), func(r *findings.Result) bool {
			return len(r.Frames.Values[frames.WorstUnit]) == 0
		})}
		if len(recorded.Results) > 0 {
			blocks = append(blocks, page.Heading("Tick by tick at "+s.Label(p)), s.distribution(recorded), s.frameTable(recorded))
			blocks = append(append(blocks, s.stages(recorded)...), s.spikes(recorded))
		}
	}
	return blocks
}

func budget(p *findings.Point) float64 { return float64(p.Results[0].Case.FrameBudget) }

func (s scenarioReport) distribution(p *findings.Point) page.Figure {
	ranges := chart.Ranges{XLabel: "time of one tick", XText: human.Time}
	slowest := 0.0
	for _, r := range p.Results {
		median, _ := findings.Median(r.Frames, frames.MedianUnit)
		p99, _ := findings.Median(r.Frames, frames.P99Unit)
		worst, _ := findings.Median(r.Frames, frames.WorstUnit)
		slowest = max(slowest, worst)
		ranges.Rows = append(ranges.Rows, chart.Range{
			Key: key(r.Form), Estimate: chart.Estimate{Value: median, Lo: median, Hi: p99}, Tail: worst,
			Note: "worst " + human.Time(worst), Strong: worst > budget(p),
		})
	}
	if budget(p) < 10*slowest { // one far away would only squeeze the rows
		ranges.Marks = []chart.Mark{{X: budget(p), Label: "budget " + human.Time(budget(p))}}
	}
	return s.figure("ticks", "tick times at "+s.Label(p),
		s.measured("the marker is the median tick, the bar reaches p99 and the line the worst"), ranges)
}

func (s scenarioReport) frameTable(p *findings.Point) page.Table {
	table := page.Table{Numbers: 1, Header: []string{
		"Form", "Median", "p99", "Worst", "Ticks over " + human.Time(budget(p)),
		"Allocations per tick", "Collections per 1,000 ticks", "Collector time per tick", "Bytes to scan per entity",
	}}
	for _, r := range p.Results {
		table.Rows = append(table.Rows, page.Row(r.Form.Name,
			medianText(r.Frames, frames.MedianUnit, human.Time),
			medianText(r.Frames, frames.P99Unit, human.Time),
			medianText(r.Frames, frames.WorstUnit, human.Time),
			medianText(r.Frames, frames.OverUnit, func(v float64) string { return human.Number(100*v) + "%" }),
			medianText(r.Timing, "allocs/op", human.Number),
			medianText(r.Frames, frames.CollectionsUnit, func(v float64) string { return human.Number(1000 * v) }),
			medianText(r.Frames, frames.CollectorUnit, human.Time),
			medianText(r.Frames, frames.ScannedUnit, func(v float64) string { return human.Number(math.Round(v)) }),
		))
	}
	return table
}

// stages has a panel for each stage that any form reports.
func (s scenarioReport) stages(p *findings.Point) []page.Block {
	forms := s.FormsAt([]*findings.Point{p})
	bars := chart.Bars{Keys: keys(forms)}
	var seen []string
	for _, r := range p.Results {
		for _, unit := range r.Frames.Units {
			if stage := frames.StageOf(unit); stage != "" && !slices.Contains(seen, stage) {
				seen = append(seen, stage)
				bars.Panels = append(bars.Panels, panel(stage, p, forms, func(r *findings.Result) chart.Bar { return stageBar(r, stage) }))
			}
		}
	}
	if seen == nil {
		return nil
	}
	return []page.Block{s.figure("stages", "time of each stage at "+s.Label(p), s.measured("mean per tick"), bars)}
}

func stageBar(r *findings.Result, stage string) chart.Bar {
	for _, unit := range r.Frames.Units {
		if frames.StageOf(unit) == stage {
			time, _ := findings.Median(r.Frames, unit)
			return chart.Bar{Value: time, Label: human.Time(time)}
		}
	}
	return chart.Bar{Label: "not timed apart"}
}

// spikes shows each form's worst spike. A form whose median tick is over the
// budget has no spikes; it is too slow.
func (s scenarioReport) spikes(p *findings.Point) page.Block {
	lines := chart.Timelines{Limit: budget(p), LimitLabel: "budget", FlagLabel: "GC"}
	var tooSlow []string
	for _, r := range p.Results {
		if median, _ := findings.Median(r.Frames, frames.MedianUnit); median > budget(p) {
			tooSlow = append(tooSlow, r.Form.Name)
		} else if len(r.Spikes) > 0 {
			lines.Panels = append(lines.Panels, timeline(r))
		}
	}
	slow := ""
	if tooSlow != nil {
		slow = "Most ticks of " + human.List(tooSlow) + " are over it, so they have no spikes to show."
	}
	if lines.Panels == nil {
		return page.Note(fmt.Sprintf("The budget is %s. %s", human.Time(budget(p)), cmp.Or(slow, "No form has a spike beyond it in a typical pass.")))
	}
	return s.figure("spikes", "the ticks around each form's worst spike at "+s.Label(p),
		s.measured("a column is a tick", "the budget is "+human.Time(budget(p)), "GC marks the end of a collection"), lines)
}

func timeline(r *findings.Result) chart.Timeline {
	spike := r.Spikes[0]
	t := chart.Timeline{Key: key(r.Form), Note: fmt.Sprintf("%s at tick %d", human.Time(float64(spike.Worst.Time)), spike.Worst.Tick)}
	for _, f := range spike.Frames {
		t.Columns = append(t.Columns, chart.Column{Value: float64(f.Time), Flagged: f.Collected})
	}
	return t
}

package report

import (
	"path"
	"slices"

	"example.com/dodbench/internal/render/chart"
	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/report/findings"
)

// A Digest is a report cut down to what someone would read on a git host: for
// each scenario its conclusions, one table and at most two charts.
type Digest struct {
	Page   page.Page              // has no title
	Charts map[string]chart.Chart // by the path that the page gives

	report *Report
	folder string
}

// Digest returns the digest of a report, whose charts are to lie in a folder beside it.
func (r *Report) Digest(chartFolder string) *Digest {
	d := &Digest{Page: page.Page{Intro: r.warnings()}, Charts: map[string]chart.Chart{}, report: r, folder: chartFolder}
	d.section("Overview", []page.Block{page.Paragraph(leaguesLegend)},
		d.figures("overview-largest"), d.figures("overview-vectors"), d.figures("overview-cores"),
		[]page.Block{page.Heading("Where data-oriented design loses"), page.List(findings.Defeats(r.scenarios))},
		d.figures("overview-hardest"), headed(conditionsTitle, r.conditionsOverview()))
	for _, s := range r.scenarios {
		sr := scenarioReport{r, s}
		times := sr.summaryTable(s.Main())
		times.Header[0] += ", ns per " + s.Entity
		times.Remarks = 1
		rungs := page.Table{Folded: "What each form changes", Header: []string{"Form", "Parent", "League", "Change"}}
		for _, f := range s.FormsAt(s.Points) {
			rungs.Rows = append(rungs.Rows, page.Row(f.Name, f.Parent, f.League().String(), f.Change))
		}
		d.section(s.Name, []page.Block{page.Paragraph(s.Idea + " " + sr.conditions()), rungs}, d.figures(s.Name+"-time"),
			[]page.Block{times, sr.conclusions()}, d.figures(s.Name+"-"+sr.mostTelling()))
	}
	if r.distribution != nil {
		blocks := distributionReport{r, r.distribution}.conclusions()
		for _, threads := range r.distribution.Threads {
			blocks = append(blocks, d.figures("distribution-time-"+threads)...)
		}
		d.section(distributionTitle, blocks)
	}
	if m, ok := r.probes(); ok {
		d.section("Machine", MachineSummary(m), d.figures("machine-latency"))
	}
	d.Page.Sections = append(d.Page.Sections, r.method())
	return d
}

func (d *Digest) section(title string, blocks ...[]page.Block) {
	d.Page.Sections = append(d.Page.Sections, page.Section{Title: title, Blocks: slices.Concat(blocks...)})
}

// figures returns the report's chart of that name, or nothing if it has none.
func (d *Digest) figures(name string) []page.Block {
	c, ok := d.report.book.Charts[name]
	if !ok {
		return nil
	}
	figure := figureOf(path.Join(d.folder, name), c)
	d.Charts[figure.File] = c
	return []page.Block{figure}
}

// mostTelling names the chart that adds most to that of time against n: the spikes
// of a scenario about bursts, or the sweep on which data-oriented design does
// worst, or else the first sweep.
func (s scenarioReport) mostTelling() string {
	sweeps := slices.DeleteFunc(slices.Clone(s.Series), findings.Series.OverSizes)
	if _, ok := s.book.Charts[s.Name+"-spikes"]; len(sweeps) == 0 || ok && sweeps[0].Spreading() != "" {
		return "spikes"
	}
	hardest, _ := s.Hardest()
	i := slices.IndexFunc(sweeps, func(series findings.Series) bool { return slices.Contains(series.Points, hardest) })
	return "sweep-" + sweeps[max(0, i)].Axis.Key
}

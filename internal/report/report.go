package report

import (
	"example.com/dodbench/internal/render/outdir"
	"example.com/dodbench/internal/report/booklet"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/render/chart"
	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/report/findings"
)

const titlePrefix = "dodbench on "

// A Report is the findings of one run, ready to be written.
type Report struct {
	run          *rundir.Run
	scenarios    []*findings.Scenario
	distribution *findings.Distribution // may be nil
	book         booklet.Booklet
}

// New lays out the report of a run, which may be unfinished.
func New(run *rundir.Run) *Report {
	r := &Report{run: run, scenarios: findings.Of(run), distribution: findings.DistributionOf(run)}
	r.book = booklet.Booklet{Charts: map[string]chart.Chart{}, Records: r.records, Comparisons: r.Comparisons()}
	p := &r.book.Page
	p.Title = titlePrefix + run.Machine.CPU
	p.Intro = append([]page.Block{r.headline()}, r.warnings()...)
	p.Sections = r.scenarioSections()
	if r.distribution != nil {
		p.Sections = append(p.Sections, distributionReport{r, r.distribution}.section())
	}
	if blocks := r.machine(); blocks != nil {
		p.Sections = append(p.Sections, page.Section{Title: "Machine", Blocks: blocks})
	}
	p.Sections = append(p.Sections, r.method())
	return r
}

func (r *Report) scenarioSections() []page.Section {
	if r.run.Origin != nil {
		return r.sourcedSections()
	}
	var sections []page.Section
	if len(r.scenarios) > 0 {
		sections = append(sections, r.overview())
	}
	for _, s := range r.scenarios {
		sections = append(sections, scenarioReport{r, s}.section())
	}
	return sections
}

// Write writes the report into dir, with its charts as SVG and in any further
// formats of package chart. It replaces an earlier report, and nothing else.
func (r *Report) Write(dir string, formats ...string) error {
	return outdir.Write(dir, outdir.Run, r.book.Files(formats...))
}

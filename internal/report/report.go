// Package report turns a stored run into pages, charts and tables. It reads
// only the run's folder, so it draws an old run as that was measured.
package report

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/render/chart"
	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/report/findings"
)

// The files of a report, besides its charts.
const (
	HTMLFile     = "index.html"
	MarkdownFile = "report.md"
	CSVFile      = "results.csv"
)

// A Report is the findings of one run, ready to be written.
type Report struct {
	run          *rundir.Run
	scenarios    []*findings.Scenario
	distribution *findings.Distribution // may be nil
	page         page.Page
	charts       map[string]chart.Chart // by file name without its extension
}

// New lays out the report of a run, which may be unfinished.
func New(run *rundir.Run) *Report {
	r := &Report{run: run, scenarios: findings.Of(run), distribution: findings.DistributionOf(run), charts: map[string]chart.Chart{}}
	r.page = page.Page{Title: "dodbench on " + run.Machine.CPU, Intro: append([]page.Block{r.headline()}, r.warnings()...)}
	if len(r.scenarios) > 0 {
		r.page.Sections = append(r.page.Sections, r.overview())
	}
	for _, s := range r.scenarios {
		r.page.Sections = append(r.page.Sections, scenarioReport{r, s}.section())
	}
	if r.distribution != nil {
		r.page.Sections = append(r.page.Sections, distributionReport{r, r.distribution}.section())
	}
	if blocks := r.machine(); blocks != nil {
		r.page.Sections = append(r.page.Sections, page.Section{Title: "Machine", Blocks: blocks})
	}
	r.page.Sections = append(r.page.Sections, r.method())
	return r
}

// Write writes the report into dir, with its charts as SVG and in any further
// formats of package chart.
func (r *Report) Write(dir string, formats ...string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	save := func(name string, write func(io.Writer) error) {
		group.Go(func() error {
			var file bytes.Buffer
			if err := write(&file); err != nil {
				return err
			}
			return os.WriteFile(filepath.Join(dir, name), file.Bytes(), 0o666)
		})
	}
	save(HTMLFile, r.page.WriteHTML)
	save(MarkdownFile, r.page.WriteMarkdown)
	save(CSVFile, r.writeCSV)
	for name, c := range r.charts {
		for _, format := range append([]string{"svg"}, formats...) {
			save(name+"."+format, func(w io.Writer) error { return c.Write(w, format) })
		}
	}
	return group.Wait()
}

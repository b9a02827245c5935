package report

import (
	"fmt"
	"io"
	"slices"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/bench/saved"
	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/report/booklet"
	"example.com/dodbench/internal/report/findings"
	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/suite/lineup"
)

// Within is the comparisons among the benchmarks of one saved input.
type Within struct {
	Comparisons []booklet.Comparison

	// TooMany says why nothing is compared, if there are more than mostCompared benchmarks.
	TooMany error

	name      string
	scenarios []*findings.Scenario
}

const unpairedNote = page.Note("A ratio is a time over that of the baseline. These samples were taken one after another, " +
	"so an interval does not cover what the machine did in between; 'report run' times rivals in turns.")

// mostCompared bounds the memory that an input of nothing but new names takes.
const mostCompared = 100_000

// NewWithin compares the values of a key, as [lineup.Plan] does. It leaves out
// the benchmarks without a positive time in every sample, which have no ratio.
func NewWithin(in *saved.Input, by string) (*Within, error) {
	var benchmarks []lineup.Benchmark
	var times [][]float64
	for _, e := range in.Entries {
		if values := e.Values(rundir.OpTimeUnit); e.Instrument == results.Clock && len(values) > 0 && slices.Min(values) > 0 {
			benchmarks = append(benchmarks, lineup.Benchmark{Package: e.Pkg, Name: e.Name, Procs: e.Procs})
			times = append(times, values)
		}
	}
	if len(benchmarks) > mostCompared {
		return &Within{TooMany: fmt.Errorf("%s has more than %d benchmarks, the most that are compared with each other",
			in.Name, mostCompared)}, nil
	}
	plan, err := lineup.Plan(benchmarks, by)
	if err != nil {
		return nil, err
	}
	scenarios := findings.OfSaved(plan, times)
	return &Within{Comparisons: comparisons(scenarios), name: in.Name, scenarios: scenarios}, nil
}

// AddTo gives a booklet of the same input its comparisons, and a section about them.
func (w *Within) AddTo(b *booklet.Booklet) {
	if w.TooMany != nil {
		b.Warn(w.TooMany.Error())
	}
	if b.Comparisons = w.Comparisons; len(w.Comparisons) == 0 {
		return
	}
	blocks, rows := []page.Block{unpairedNote}, 0
	for _, s := range w.scenarios {
		if !contested(s) {
			continue
		}
		if rows += min(len(s.Points)*len(s.Forms), mostPoints); rows > booklet.MostRows {
			blocks = append(blocks, page.Note("The other comparisons are only in "+booklet.ComparisonsFile+"."))
			break
		}
		blocks = append(append(blocks, page.Heading(titleOf(s))), scenarioReport{Scenario: s}.contest()...)
	}
	b.Page.Sections = append(b.Page.Sections, page.Section{Title: "Comparisons", Blocks: blocks})
}

func (w *Within) page() page.Page {
	return page.Page{Title: "Comparisons in " + w.name, Intro: []page.Block{unpairedNote}, Sections: contestSummary(w.scenarios)}
}

// WriteText writes the ratios and the conclusions for a terminal.
func (w *Within) WriteText(out io.Writer) error { return w.page().WriteText(out) }

// WriteMarkdown writes them for a pull request.
func (w *Within) WriteMarkdown(out io.Writer) error { return w.page().WriteMarkdown(out) }

// WriteCSV writes [booklet.ComparisonsFile].
func (w *Within) WriteCSV(out io.Writer) error { return booklet.WriteComparisons(out, w.Comparisons) }

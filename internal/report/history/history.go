// Package history charts saved runs over time. It never joins values across a
// change of machine or toolchain.
package history

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/dodbench/internal/plumbing/group"
	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/report/booklet"
	"example.com/dodbench/internal/results"
)

// A History is the booklet of some runs.
type History struct {
	booklet.Booklet
	// Runs lists them, with what changed before each.
	Runs page.Table

	runs      []run
	sets      []results.Set
	labels    []string
	series    []*series
	timelines map[results.Key]*timeline
	measures  map[string]booklet.Measure
}

// New reads runs and lays out their history. A path is a run's folder, a file of
// results, or a folder that holds either.
func New(paths []string, stdin io.Reader, filter Filter) (*History, error) {
	runs, warnings, err := open(paths, stdin)
	if err != nil {
		return nil, err
	}
	h := &History{runs: runs, labels: labels(runs), measures: map[string]booklet.Measure{}}
	for _, r := range runs {
		h.sets = append(h.sets, r.Set)
	}
	if h.series, h.timelines = collect(runs, filter); len(h.series) == 0 {
		return nil, errors.New("there is nothing to chart: the runs have no results, or none that --bench and --unit choose")
	}
	h.Runs, h.Records = h.listRuns(), h.records
	h.Page = page.Page{Title: "Benchmark history", Intro: []page.Block{
		page.Paragraph("Each value is a median, and each band its 95% interval."),
		page.Note("The runs were measured one after another, so a busy machine can move all the timings of one. Confirm a change with report gate --base."),
	}}
	if !h.addSections() {
		h.Warn(booklet.Overflow + " Choose some with --bench and --unit.")
	}
	h.Warn(warnings...)
	h.Page.Intro = append(h.Page.Intro, h.Runs)
	return h, nil
}

func (h *History) measure(unit string) booklet.Measure {
	if _, known := h.measures[unit]; !known {
		h.measures[unit] = booklet.Measure{Name: unit, Unit: results.UnitOf(unit, h.sets...)}
	}
	return h.measures[unit]
}

func (h *History) listRuns() page.Table {
	const mostChanges = 10
	changes := make([][]string, len(h.runs))
	for _, s := range h.series {
		for _, c := range h.timelines[s.Key].changes {
			if len(changes[c.run]) < mostChanges && !slices.Contains(changes[c.run], c.text) {
				changes[c.run] = append(changes[c.run], c.text)
			}
		}
	}
	table := page.Table{Header: []string{"Run", "From", "Commit", "Measured differently"}}
	for i, r := range h.runs {
		commit := r.commit
		if hash, rest, _ := strings.Cut(commit, " "); len(hash) >= 40 {
			commit = strings.TrimSpace(hash[:12] + " " + rest)
		}
		table.Rows = append(table.Rows, page.Row(h.labels[i], r.Name, commit, strings.Join(changes[i], "; ")))
	}
	return table
}

// A topic is the series of one package and unit.
type topic struct {
	section int
	first   bool // its unit is the package's first
	series  []*series
	figures []page.Block
}

// addSections reports whether everything fits on the page.
func (h *History) addSections() (complete bool) {
	var topics []*topic
	places := group.By(h.series, func(s *series) results.Key { return results.Key{Instrument: s.Instrument, Pkg: s.Pkg} })
	complete = len(places) <= booklet.MostCharts
	for i, place := range places[:min(len(places), booklet.MostCharts)] {
		h.Page.Sections = append(h.Page.Sections, page.Section{Title: booklet.Place(place[0].Key)})
		for j, ofUnit := range group.By(place, func(s *series) string { return s.unit }) {
			topics = append(topics, &topic{section: i, first: j == 0, series: ofUnit})
		}
	}
	// If not all charts fit, every package's first unit comes before any second one.
	for _, first := range []bool{true, false} {
		for _, t := range topics {
			if t.first == first {
				complete = h.draw(t) && complete
			}
		}
	}
	room := booklet.MostRows
	for _, t := range topics {
		shown := t.series[:min(len(t.series), room)]
		room, complete = room-len(shown), complete && len(shown) == len(t.series)
		if blocks := &h.Page.Sections[t.section].Blocks; len(shown) > 0 || len(t.figures) > 0 {
			*blocks = append(append(*blocks, page.Heading(booklet.Shorten(t.series[0].unit, 60)), h.table(shown)), t.figures...)
		}
	}
	return complete
}

func (h *History) draw(t *topic) (complete bool) {
	nonZero := func(s *series) bool {
		return slices.ContainsFunc(s.points, func(p point) bool { return p.Lo != 0 || p.Hi != 0 })
	}
	for _, p := range panels(t.series) {
		if len(h.Charts) >= booklet.MostCharts {
			return false
		}
		if slices.ContainsFunc(p.series, nonZero) {
			t.figures = append(t.figures, h.Figure(h.chart(p), p.series[0].unit))
		}
	}
	return true
}

func (h *History) table(all []*series) page.Table {
	const mostUnfolded = 12
	table := page.Table{Header: []string{"Benchmark", "Last run", "Compared with", "Then", "Last", "Change"}, Numbers: 3}
	if len(all) > mostUnfolded {
		table.Folded = "The changes of " + strconv.Itoa(len(all)) + " benchmarks"
	}
	for _, s := range all {
		m, name := h.measure(s.unit), booklet.Shorten(booklet.Name(s.FullName), 300)
		first, last := s.ends()
		row := page.Row(name, h.labels[last.run], h.labels[first.run], m.Text(first.Median), m.Text(last.Median), "")
		if first.run == last.run {
			row[2], row[3], row[5] = nil, nil, page.Text("no earlier run like it")
		} else {
			row[5] = page.Cell{describe(first, last, m)}
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func (h *History) records(write func([]string)) {
	write([]string{"package", "instrument", "benchmark", "unit", "run", "date", "commit", "era", "samples", "median", "low", "high"})
	for _, s := range h.series {
		era := 1
		for i, p := range s.points {
			r, date := h.runs[p.run], ""
			if !r.date.IsZero() {
				date = r.date.Format(time.RFC3339)
			}
			if i > 0 && p.era != s.points[i-1].era {
				era++
			}
			record := []string{s.Pkg, s.Instrument, booklet.Name(s.FullName), s.unit, r.Name, date, r.commit, strconv.Itoa(era)}
			for j, text := range record {
				record[j] = page.CSVText(text)
			}
			write(append(record, p.Record()...))
		}
	}
}

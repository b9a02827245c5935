package history

import (
	"fmt"
	"regexp"
	"slices"

	"example.com/dodbench/internal/render/page"

	"example.com/dodbench/internal/report/booklet"
	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/results/stats"
)

// A Filter chooses what to chart. The zero value chooses everything.
type Filter struct {
	Names *regexp.Regexp
	Units []string
}

// A series is one benchmark's values of one unit in every run that has them.
type series struct {
	results.Key // its name has GOMAXPROCS only if some run has several
	unit        string
	points      []point
}

// A point is a series in one run.
type point struct {
	run int
	stats.Sample
	// era counts the changes of conditions before it. Only points of one era can be compared.
	era int
}

// A change is a condition that differs from its last known value.
type change struct {
	run        int
	kind, text string
}

// A timeline follows the conditions of one benchmark.
type timeline struct {
	known   []condition
	changes []change
}

func (t *timeline) observe(run int, now []condition) {
	if t.known == nil {
		t.known = now
	}
	for i, c := range now {
		if before := t.known[i].value; c.value != "" && before != "" && c.value != before {
			t.changes = append(t.changes, change{run, c.kind, fmt.Sprintf("%s from %s to %s", c.key, booklet.Shorten(before, 120), booklet.Shorten(c.value, 120))})
		}
		if c.value != "" {
			t.known[i] = c
		}
	}
}

// short returns a benchmark's key without GOMAXPROCS.
func short(e *results.Entry) results.Key {
	return results.Key{Instrument: e.Instrument, Pkg: e.Pkg, FullName: e.Name}
}

// withSeveralProcs returns the short keys that some run has more than once.
func withSeveralProcs(runs []run) map[results.Key]bool {
	several := map[results.Key]bool{}
	for _, r := range runs {
		seen := map[results.Key]bool{}
		for _, e := range r.Entries {
			if seen[short(e)] {
				several[short(e)] = true
			}
			seen[short(e)] = true
		}
	}
	return several
}

// collect returns the series in order of appearance, and the changes that each benchmark went through.
func collect(runs []run, filter Filter) (all []*series, timelines map[results.Key]*timeline) {
	severalProcs := withSeveralProcs(runs)
	type seriesKey struct {
		results.Key
		unit string
	}
	index, timelines := map[seriesKey]*series{}, map[results.Key]*timeline{}
	for i, r := range runs {
		for _, e := range r.Entries {
			if filter.Names != nil && !filter.Names.MatchString(e.Name) && !filter.Names.MatchString(booklet.Name(e.Name)) {
				continue
			}
			key := short(e)
			if severalProcs[key] {
				key = e.Key
			}
			if timelines[key] == nil {
				timelines[key] = &timeline{}
			}
			timelines[key].observe(i, r.conditions(e))
			for _, m := range e.Metrics {
				if filter.Units != nil && !slices.Contains(filter.Units, m.Unit) {
					continue
				}
				s := index[seriesKey{key, m.Unit}]
				if s == nil {
					s = &series{Key: key, unit: m.Unit}
					index[seriesKey{key, m.Unit}], all = s, append(all, s)
				}
				s.points = append(s.points, point{i, stats.Summarize(m.Values), len(timelines[key].changes)})
			}
		}
	}
	return all, timelines
}

// ends returns the last point, and the earliest one that it can be compared with.
func (s *series) ends() (first, last point) {
	last = s.points[len(s.points)-1]
	return s.points[slices.IndexFunc(s.points, func(p point) bool { return p.era == last.era })], last
}

// describe puts the change between two points into words.
func describe(first, last point, m booklet.Measure) page.Span {
	c := stats.Comparison{Old: first.Sample, New: last.Sample, Better: m.Better, Exact: m.Exact}
	verdict, _ := c.Judge()
	size := "from " + m.Text(first.Median)
	if first.Median > 0 {
		size = fmt.Sprintf("%+.1f%%", 100*(c.Ratio()-1))
	}
	switch verdict {
	case stats.Better:
		return page.Span{Text: size + " " + verdict.String(), Tone: page.Good}
	case stats.Worse:
		return page.Span{Text: size + " " + verdict.String(), Tone: page.Bad}
	case stats.Changed:
		return page.Span{Text: size}
	case stats.Unresolved:
		if c.TooFewSamples() {
			return page.Span{Text: verdict.String() + " (too few samples)"}
		}
	}
	return page.Span{Text: verdict.String()}
}

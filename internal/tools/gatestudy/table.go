package main

import (
	"fmt"
	"io"
	"slices"

	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/instrument/callgrind"
	"example.com/dodbench/internal/results/stats"
)

// A series is the comparisons behind one row of the table.
type series struct {
	name, title, measuredWith string
	unit, unitName            string // in which its plants show their size
	mayMiss                   float64
}

func allSeries() (all []series) {
	sizes := map[string][2]string{
		"work": {callgrind.UnitInstructions, "Native instructions"}, "struct": {cachesim.UnitL1, "L1 misses"}, "slowdown": {unitTime, "Time"},
	}
	for _, p := range parts() {
		for _, l := range p.loads() {
			s := series{p.name + string(l), p.title, "Counts", sizes[p.name][0], sizes[p.name][1], p.mayMiss}
			if p.timed {
				s.measuredWith = map[bool]string{true: "Counts and timings", false: "Timings"}[p.counted]
				s.measuredWith += map[load]string{idle: ", idle", loaded: ", loaded"}[l]
			}
			all = append(all, s)
		}
	}
	return append(all,
		series{plantedElsewhere, "Other modules: a struct spread out", "Counts", cachesim.UnitL1, "L1 misses", 0},
		series{name: harmlessElsewhere, title: "Other modules: harmless edits", measuredWith: "Counts and timings"})
}

// writeTable writes the results so far as Markdown, and returns the series that missed their target.
func writeTable(w io.Writer, book *logbook) (missed []string) {
	fmt.Fprintln(w, "| Change | Measured with | Comparisons | False alarms | Not judged | Caught | Size of the change | Seconds each |")
	fmt.Fprintln(w, "|---|---|---|---|---|---|---|---|")
	for _, s := range allSeries() {
		trials := book.of(s.name)
		if len(trials) == 0 {
			continue
		}
		var alarms, withheld, places, caught int
		var seconds, sizes []float64
		for _, t := range trials {
			alarms, withheld = alarms+min(len(t.Alarms), 1), withheld+min(len(t.Withheld), 1)
			places, seconds = places+len(t.Places), append(seconds, t.Seconds)
			for _, at := range t.Places {
				if at.Caught {
					caught++
				}
				if change, ok := at.Changes[s.unit]; ok {
					sizes = append(sizes, 100*change)
				}
			}
		}
		var catches, size string
		if places > 0 {
			catches = fmt.Sprintf("%d of %d", caught, places)
		}
		if sizes != nil {
			size = fmt.Sprintf("%s %+.1f%% to %+.1f%%, median %+.1f%%",
				s.unitName, slices.Min(sizes), slices.Max(sizes), stats.Summarize(sizes).Median)
		}
		fmt.Fprintf(w, "| %s | %s | %d | %d | %d | %s | %s | %.0f |\n",
			s.title, s.measuredWith, len(trials), alarms, withheld, catches, size, stats.Summarize(seconds).Median)
		// A plant that was not judged is a miss already.
		if stopped := alarms > 0 || withheld > 0 && s.mayMiss == 0; stopped || float64(places-caught) > s.mayMiss*float64(places) {
			missed = append(missed, s.name)
		}
	}
	return missed
}

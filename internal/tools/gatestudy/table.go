package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/instrument/callgrind"
	"example.com/dodbench/internal/results/stats"
)

// measures names the unit in which each kind of plant shows its size.
var measures = map[string]struct{ unit, name string }{
	"work": {callgrind.UnitInstructions, "Native instructions"}, "struct": {cachesim.UnitL1, "L1 misses"}, "slowdown": {unitTime, "Time"},
}

// writeTable writes the results so far as Markdown, and returns the parts that missed their target.
func writeTable(w io.Writer, book *logbook) (missed []string) {
	fmt.Fprintln(w, "| Change | Measured with | Comparisons | With a false alarm | Caught | Size of the change | Seconds each |")
	fmt.Fprintln(w, "|---|---|---|---|---|---|---|")
	for _, p := range parts() {
		trials := book.of(p.name)
		if len(trials) == 0 {
			continue
		}
		var alarms, places, caught int
		var seconds, sizes []float64
		for _, t := range trials {
			alarms, places, seconds = alarms+min(len(t.Alarms), 1), places+len(t.Places), append(seconds, t.Seconds)
			for _, at := range t.Places {
				if at.Caught {
					caught++
				}
				if change, ok := at.Changes[measures[p.name].unit]; ok {
					sizes = append(sizes, 100*change)
				}
			}
		}
		cells := []string{p.title, "Counts", fmt.Sprint(len(trials)), fmt.Sprint(alarms), "", "", fmt.Sprintf("%.0f", stats.Summarize(seconds).Median)}
		if p.timed {
			cells[1] = "Counts and timings"
		}
		if places > 0 {
			cells[4] = fmt.Sprintf("%d of %d", caught, places)
		}
		if sizes != nil {
			cells[5] = fmt.Sprintf("%s %+.1f%% to %+.1f%%, median %+.1f%%", measures[p.name].name, slices.Min(sizes), slices.Max(sizes), stats.Summarize(sizes).Median)
		}
		fmt.Fprintln(w, "|", strings.Join(cells, " | "), "|")
		if alarms > 0 || float64(places-caught) > p.mayMiss*float64(places) {
			missed = append(missed, p.name)
		}
	}
	return missed
}

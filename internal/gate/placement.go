package gate

import (
	"math"
	"regexp"
	"slices"
	"strconv"

	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/results/stats"
)

// unitAllocated is the simulator's count of the heap that an op takes.
const unitAllocated = "allocated-B/op"

// missUnits are the simulated levels, from the first to the last.
var missUnits = []string{cachesim.UnitL1, cachesim.UnitL2, cachesim.UnitLL}

// allocating returns the benchmarks that keep allocating, by any instrument on any side.
func allocating(sets ...results.Set) map[benchmark]bool {
	least := map[string]float64{unitAllocs: 1, unitBytes: smallestBlock, unitAllocated: smallestBlock}
	found := map[benchmark]bool{}
	for _, set := range sets {
		for _, e := range set.Entries {
			for _, metric := range e.Metrics {
				if limit, ok := least[metric.Unit]; ok && len(metric.Values) > 0 && slices.Min(metric.Values) >= limit {
					found[benchmark{e.Pkg, e.Name}] = true
				}
			}
		}
	}
	return found
}

// whyUnsteady returns why heap placement alone could move a count, or "". An
// unrelated edit shifts the heap, and with it the cache sets that objects fall in.
func (j *judge) whyUnsteady(row *Row, older, newer *results.Entry) string {
	level := slices.Index(missUnits, row.Unit)
	switch {
	case j.Unsteady[row.Measurement] != "":
		return j.Unsteady[row.Measurement]
	case level < 0 || row.Instrument == results.Callgrind: // judged only where a rule asks for it
		return ""
	case row.Allocates:
		return "allocates on every op, so heap placement moves it"
	case level > 0 && nearlyFits(row, level, older, newer):
		return "about the size of this level, so heap placement moves it"
	}
	return ""
}

// nearlyFits reports whether the working set is about the size of a level behind
// the first. Data that fits hardly misses, and a pass over much more data misses
// every time. In between, the lines that reach the level could fill it, and only
// some of them miss. If half of them change sides, that is more than placement does.
func nearlyFits(row *Row, level int, older, newer *results.Entry) bool {
	const few, most = 0.001, 0.95
	lines := levelLines(newer.Config.Get("geometry"), level)
	var between bool
	var reaching float64
	for e, misses := range map[*results.Entry]float64{older: row.Old.Median, newer: row.New.Median} {
		arrive := stats.Summarize(e.Values(missUnits[level-1])).Median
		couldFill := arrive >= lines/2
		someMiss := misses > few*arrive && misses < most*arrive
		between = between || couldFill && someMiss
		reaching = max(reaching, arrive)
	}
	return between && math.Abs(row.New.Median-row.Old.Median) < reaching/2
}

var (
	geometryLine  = regexp.MustCompile(`^(\d+)-byte lines`)
	geometryLevel = regexp.MustCompile(`L[12L] (\d+) (B|KiB|MiB|GiB)`)
)

// levelLines returns the lines that a level holds, by a `geometry:` line or else by default.
func levelLines(geometry string, level int) float64 {
	line, levels := geometryLine.FindStringSubmatch(geometry), geometryLevel.FindAllStringSubmatch(geometry, -1)
	if line == nil || len(levels) != len(missUnits) {
		return levelLines(cachesim.DefaultGeometry().String(), level)
	}
	lineSize, _ := strconv.ParseFloat(line[1], 64)
	size, _ := strconv.ParseFloat(levels[level][1], 64)
	return math.Ldexp(size, 10*slices.Index([]string{"B", "KiB", "MiB", "GiB"}, levels[level][2])) / lineSize
}

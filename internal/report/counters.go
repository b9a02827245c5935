package report

import (
	"fmt"
	"slices"
	"strings"

	"example.com/dodbench/internal/instrument/counters"
	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/report/findings"
	"example.com/dodbench/internal/results"
)

// hardwareCounts returns every column that some processor can fill.
func hardwareCounts() []findings.Count {
	timing := func(r *findings.Result) results.Benchmark { return r.Timing }
	count := func(name, unit string) findings.Count {
		return findings.Count{Name: name, Unit: unit, From: timing}
	}
	return []findings.Count{
		count("cycles", counters.UnitCycles),
		count("instructions", counters.UnitInstructions),
		count("L1 misses", counters.UnitL1),
		count("L2 misses", counters.UnitL2),
		count("last-level misses", counters.UnitLL),
		count("last-level read misses", counters.UnitLLReads),
		count("branch misses", counters.UnitBranchMisses),
	}
}

// hardware shows what the processor counted, with a column for each event that it has.
func (s scenarioReport) hardware() []page.Block {
	counts := slices.DeleteFunc(hardwareCounts(), func(c findings.Count) bool {
		return !slices.Contains(s.run.CounterUnits, c.Unit) && counted(s.Points, c) == nil
	})
	if len(counts) == 0 {
		return nil
	}
	var blocks []page.Block
	if s.run.CountedOneKindOfCore() {
		blocks = append(blocks, page.Warning("This run counted on one kind of core, and scaled that up to the time "+
			"on all kinds. Measure again for true counts."))
	}
	for _, p := range s.Ends() {
		blocks = append(blocks, s.hardwareTable(p, counts))
		if gaps := refusals(p, counts); gaps != "" {
			blocks = append(blocks, page.Warning(gaps))
		}
	}
	return append(blocks, page.Note("Medians of the processor's own counts during the timed samples, over all threads "+
		"and without the kernel. A parallel form's include its waiting workers. Whether writes and prefetches count as "+
		"misses differs between processors. A level has no column if Linux has no event for it on this one."))
}

func (s scenarioReport) hardwareTable(p *findings.Point, counts []findings.Count) page.Table {
	table := s.countTable("Counters, per "+s.Entity+s.At(p), p, counts)
	firstCount := len(table.Header) - len(counts)
	for row, r := range p.Results {
		for i, c := range counts {
			if _, ok := c.PerEntity(r); !ok {
				table.Rows[row][firstCount+i] = page.Text("refused")
			}
		}
	}
	return table
}

// refusals says how many samples at p lack each count, or returns "" if none does.
func refusals(p *findings.Point, counts []findings.Count) string {
	var gaps []string
	for _, c := range counts {
		var samples, kept int
		for _, r := range p.Results {
			samples += r.Timing.Samples
			kept += len(r.Timing.Values[c.Unit])
		}
		if kept < samples {
			gaps = append(gaps, fmt.Sprintf("%s in %d of %d samples", c.Name, samples-kept, samples))
		}
	}
	if gaps == nil {
		return ""
	}
	return "Refused, because the event had a counter for too small a share of the time: " + strings.Join(gaps, "; ") +
		". Another program may hold the counters, or the threads ran on a kind of core that lacks the event."
}

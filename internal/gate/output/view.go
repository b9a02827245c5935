package output

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/results"
)

// A view lays a report out as the parts of a page.
type view struct {
	report   *gate.Report
	rows     []*gate.Row       // those that need attention first
	room     int               // the most rows of a table; a list gets a third of it
	restHint string            // where to find what has no room
	packages map[string]string // what to put before the names of each
}

func newView(r *gate.Report, room int, restHint string) *view {
	v := &view{report: r, room: room, restHint: restHint, packages: packagePrefixes(r.Rows)}
	for i := range r.Rows {
		v.rows = append(v.rows, &r.Rows[i])
	}
	slices.SortStableFunc(v.rows, func(a, b *gate.Row) int {
		if rank(a) == unremarkable && rank(b) == unremarkable {
			return 0 // they stay in the order of the input
		}
		return byAttention(a, b)
	})
	return v
}

const quietNoun = "unremarkable measurement"

// An attention is how much of it a row needs. The most comes first.
type attention int

const (
	regression attention = iota
	accepted
	suspect
	mayHideARegression
	improvement
	cameOrWent
	movedButExcused
	unremarkable
)

func byAttention(a, b *gate.Row) int {
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(math.Abs(b.Change()), math.Abs(a.Change())))
}

func rank(row *gate.Row) attention {
	size := math.Abs(row.Change())
	moved := size > row.Threshold && math.Abs(row.New.Median-row.Old.Median) >= row.Floor
	// Of the other instruments' units, only misses say something of their own.
	onlyDetail := row.Copy || row.Instrument != results.Clock && !gate.IsMisses(row.Unit)
	// A timing that moved and is unchanged is noise. A count was let off by a rule, which the reader should see.
	excused := row.Verdict == gate.Shown || row.Verdict == gate.Unchanged && row.Kind == gate.Count
	switch {
	case row.Verdict == gate.Regressed:
		return regression
	case row.Verdict == gate.Accepted:
		return accepted
	case row.Suspect:
		return suspect
	case row.Verdict == gate.NotJudged && (moved || !row.Paired()):
		return mayHideARegression
	case row.Verdict == gate.Improved:
		return improvement
	case row.Verdict == gate.Added || row.Verdict == gate.Removed || row.Verdict == gate.Skipped:
		return cameOrWent
	case excused && moved && size > gate.DefaultThreshold && !onlyDetail:
		return movedButExcused
	}
	return unremarkable
}

func (v *view) headline() string {
	r := v.report
	switch r.ExitCode() {
	case gate.ExitRegressed:
		benchmarks := map[[2]string]bool{}
		for _, row := range v.rows[:r.Count(gate.Regressed)] {
			benchmarks[[2]string{row.Pkg, row.Name}] = true
		}
		return fmt.Sprintf("FAIL: %s in %s",
			plural(r.Count(gate.Regressed), "regression"), plural(len(benchmarks), "benchmark"))
	case gate.ExitNotJudged:
		var causes []string
		for _, p := range r.Problems {
			if cause := causeWords[p.Cause]; !slices.Contains(causes, cause) {
				causes = append(causes, cause)
			}
		}
		return strings.TrimSuffix("NOT JUDGED: "+human.List(causes), ": ")
	}
	if n := r.Count(gate.Accepted); n > 0 {
		return "PASS: " + plural(n, "accepted regression") + ", and no other"
	}
	if r.Count(gate.Unchanged)+r.Count(gate.Improved) == 0 {
		if r.Count(gate.Added) > 0 {
			return "PASS: only new benchmarks"
		}
		return "PASS: this shard has nothing to judge"
	}
	suspects := slices.DeleteFunc(slices.Clone(v.rows), func(row *gate.Row) bool { return !row.Suspect })
	if len(suspects) > 0 {
		return "PASS: no regression, but " + plural(len(suspects), "suspect") + " to measure again"
	}
	return "PASS: no regression"
}

var causeWords = map[gate.Cause]string{
	gate.NothingInCommon: "nothing in common", gate.Failed: "a failure", gate.Missing: "a missing benchmark",
	gate.TooFewSamples: "too few samples", gate.DifferentMachine: "different machines",
	gate.DifferentToolchain: "different toolchains", gate.DifferentGeometry: "different simulated caches",
	gate.Unreadable: "unreadable input", gate.NothingJudged: "nothing to judge", gate.Skipping: "a skipped benchmark",
	gate.TooNoisy: "too much noise", gate.Unexplained: "a time that no count explains", gate.IgnoredCode: "code that git ignores",
}

var verdicts = []gate.Verdict{
	gate.Regressed, gate.Accepted, gate.NotJudged, gate.Improved, gate.Unchanged,
	gate.Shown, gate.Added, gate.Removed, gate.Skipped, gate.Ignored,
}

func (v *view) tally() string {
	var counts []string
	for _, verdict := range verdicts {
		if n := v.report.Count(verdict); n > 0 {
			counts = append(counts, human.Exact(float64(n))+" "+verdictWords(verdict))
		}
	}
	sides := fmt.Sprintf("Old: %s. New: %s.", shorten(v.report.Old, longestText), shorten(v.report.New, longestText))
	if counts == nil {
		return sides
	}
	return fmt.Sprintf("%s %s: %s.", sides, plural(len(v.rows), "measurement"), strings.Join(counts, ", "))
}

// sections returns the regressions, the problems, the given sections and the notes, without the empty ones.
func (v *view) sections(middle ...page.Section) []page.Section {
	regressed := v.rows[:v.report.Count(gate.Regressed)]
	var whys []string
	for _, row := range regressed[:min(len(regressed), v.room)] {
		if why := v.name(row) + ": " + row.Why; row.Why != "" && !slices.Contains(whys, why) {
			whys = append(whys, why)
		}
	}
	all := slices.Concat([]page.Section{
		{Title: "Regressions", Blocks: slices.Concat(v.table(regressed, ""), v.list(whys), v.trailers(regressed))},
		{Title: "Not judged", Blocks: v.problems()},
	}, middle, []page.Section{{Title: "Notes", Blocks: v.list(v.report.Notes)}})
	return slices.DeleteFunc(all, func(s page.Section) bool { return len(s.Blocks) == 0 })
}

// problems lists them by cause, so that many of one kind hide no other, with each piece of advice once.
func (v *view) problems() []page.Block {
	type group struct {
		cause  gate.Cause
		advice string
	}
	var order []group
	lines := map[group][]string{}
	for _, p := range v.report.Problems {
		g := group{p.Cause, p.Advice}
		if lines[g] == nil {
			order = append(order, g)
		}
		if p.Cause == gate.Unreadable && p.At.Line == 0 { // the message names the input
			p.At = results.Pos{}
		}
		lines[g] = append(lines[g], place(p.At)+p.Message)
	}
	var blocks []page.Block
	for _, g := range order[:min(len(order), v.room)] {
		if blocks = append(blocks, v.list(lines[g])...); g.advice != "" {
			blocks = append(blocks, page.Paragraph("What to do: "+g.advice))
		}
	}
	return blocks
}

// split returns the rows that did not regress: those worth a look, and the rest.
func (v *view) split() (notable, quiet []*gate.Row) {
	rest := v.rows[v.report.Count(gate.Regressed):]
	if at := slices.IndexFunc(rest, func(row *gate.Row) bool { return rank(row) == unremarkable }); at >= 0 {
		return rest[:at:at], rest[at:]
	}
	return rest, nil
}

func (v *view) othersTitle() string {
	if v.report.Count(gate.Regressed) == 0 {
		return "Measurements"
	}
	return "Other measurements"
}

// others returns one table of the rows that did not regress.
func (v *view) others(onlyNotable bool) page.Section {
	notable, quiet := v.split()
	if !onlyNotable || len(quiet) == 0 {
		return page.Section{Title: v.othersTitle(), Blocks: v.table(append(notable, quiet...), "")}
	}
	rest := page.Note(fmt.Sprintf("Not listed: %s%s.", plural(len(quiet), quietNoun), v.restHint))
	return page.Section{Title: v.othersTitle(), Blocks: append(v.table(notable, ""), rest)}
}

// foldedOthers is others for a page that can hide a table.
func (v *view) foldedOthers() page.Section {
	const few = 12
	notable, quiet := v.split()
	if len(quiet) <= few {
		return v.others(false)
	}
	summary := plural(len(quiet), quietNoun)
	return page.Section{Title: v.othersTitle(), Blocks: slices.Concat(v.table(notable, ""), v.table(quiet, summary))}
}

func (v *view) list(items []string) []page.Block {
	if len(items) == 0 {
		return nil
	}
	var list page.List
	for _, item := range items[:min(len(items), v.room/3)] {
		list = append(list, shorten(item, longestText))
	}
	return append([]page.Block{list}, v.rest(len(items)-len(list))...)
}

func (v *view) rest(n int) []page.Block {
	if n == 0 {
		return nil
	}
	return []page.Block{page.Note(fmt.Sprintf("And %s more%s.", human.Exact(float64(n)), v.restHint))}
}

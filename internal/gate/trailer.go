package gate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/dodbench/internal/render/human"
)

// TrailerKey starts the line of a commit message that accepts a regression.
const TrailerKey = "Accept-Regression"

const trailerForm = TrailerKey + ": [PACKAGE.]BenchmarkName [UNIT] [(reason)]"

// A Change is the commits that lead from the base to what is judged.
type Change struct {
	Commits []Commit
	// Cut says that a shallow clone may lack some of them.
	Cut bool
}

// A Commit is one of a Change.
type Commit struct {
	Hash, Message string
	// Doubtful says that a shallow clone cannot rule out that the base has it already.
	Doubtful bool
}

// A trailer is a line of a commit message that is meant to accept a regression.
type trailer struct {
	Commit
	key, value string // the value is without its reason
	line       string
}

var (
	// trailerLine also takes near misses of the key, so that they can be pointed out. A squash
	// moves trailers into the middle of a message, and indents them or makes them a list.
	trailerLine = regexp.MustCompile(
		`(?im)^[ \t*-]*((accept\w*[-_]regressions?\b:?|accept\w* ?regressions? ?:)[ \t]*(.*))$`)
	trailerReason = regexp.MustCompile(`\s+[(#].*`)
)

func (c Commit) trailers() []trailer {
	var found []trailer
	for _, match := range trailerLine.FindAllStringSubmatch(c.Message, -1) {
		value := trailerReason.ReplaceAllString(match[3], "")
		found = append(found, trailer{Commit: c, key: match[2], value: value, line: strings.TrimSpace(match[1])})
	}
	return found
}

// Accept gives the verdict Accepted to the regressions that the change's trailers name, and tells
// every other regression its trailer. A trailer that accepts nothing gets a note that says why.
//
// Unlike a rule that ignores a benchmark, it comes after the judgment. So an accepted regression
// has been measured, confirmed and explained like any other.
func (r *Report) Accept(change Change) {
	var notes []string
	for _, commit := range change.Commits {
		for _, t := range commit.trailers() {
			if fault := r.accept(t); fault != "" {
				notes = append(notes,
					fmt.Sprintf("The trailer %q of commit %s accepts nothing: %s.", t.line, t.Hash, fault))
			}
		}
	}
	for i := range r.Rows {
		if row := &r.Rows[i]; row.Verdict == Regressed {
			row.Trailer = TrailerKey + ": " + qualifiedName(row)
		}
	}
	if change.Cut && r.Count(Regressed) > 0 {
		notes = append(notes, "This clone is shallow, and may lack commits whose trailers accept a regression. "+
			"'git fetch --unshallow' brings them.")
	}
	r.Notes = append(notes, r.Notes...) // first, because a long list of notes is cut
}

// accept applies one trailer, or returns why it has no effect.
func (r *Report) accept(t trailer) (fault string) {
	if !strings.EqualFold(t.key, TrailerKey+":") || !strings.Contains(t.value, "Benchmark") {
		return "its form must be " + trailerForm
	}
	named := r.namedBy(t.value)
	if len(named) == 0 {
		return r.whyUnknown(t.value)
	}
	isFine := func(row *Row) bool { return row.Verdict != Regressed && row.Verdict != Accepted }
	worse := slices.DeleteFunc(named, isFine)
	switch names := qualifiedNames(worse); {
	case len(names) == 0:
		return "what it names did not regress"
	case len(names) > 1:
		return "it needs a package, to tell apart " + human.List(names)
	case t.Doubtful:
		return "this clone is too shallow to show that the commit is not in the base; run 'git fetch --unshallow'"
	}
	for _, row := range worse {
		if row.Verdict == Regressed {
			row.Verdict, row.AcceptedBy = Accepted, t.Hash
			row.addNote("by commit " + t.Hash)
		}
	}
	return ""
}

// namedBy returns the rows of the most literal reading of a trailer's value that has any. The last
// word may be a unit, and "-8" may be the end of a name or the GOMAXPROCS of another machine.
func (r *Report) namedBy(value string) []*Row {
	words := strings.Fields(value)
	last := len(words) - 1
	// Package testing prints the spaces of a name as underscores.
	whole, beforeUnit := strings.Join(words, "_"), strings.Join(words[:last], "_")
	readings := []struct{ name, unit string }{
		{whole, ""},
		{beforeUnit, words[last]},
		{procsSuffix.ReplaceAllString(whole, ""), ""},
		{procsSuffix.ReplaceAllString(beforeUnit, ""), words[last]},
	}
	for _, reading := range readings {
		var rows []*Row
		for i := range r.Rows {
			row := &r.Rows[i]
			hasUnit := reading.unit == "" || reading.unit == row.Unit || slices.Contains(row.copies, reading.unit)
			if hasUnit && row.isCalled(reading.name) {
				rows = append(rows, row)
			}
		}
		if rows != nil {
			return rows
		}
	}
	return nil
}

// isCalled reports whether a name is the row's: alone, or after the last folders of its package.
func (r *Row) isCalled(name string) bool {
	pkg, ok := strings.CutSuffix(name, r.Name)
	return ok && (pkg == "" || strings.HasSuffix("/"+r.Pkg+".", "/"+pkg))
}

// whyUnknown explains a trailer's value that names no row.
func (r *Report) whyUnknown(value string) string {
	words := strings.Fields(value)
	if len(words) > 1 && r.namedBy(words[0]) != nil {
		const advice = "each benchmark takes a line, and a reason goes in parentheses"
		return fmt.Sprintf("%q is no unit of that benchmark; "+advice, strings.Join(words[1:], " "))
	}
	return "no benchmark that was compared here has just that name, with its sub-benchmarks"
}

func qualifiedName(row *Row) string { return strings.TrimPrefix(row.Pkg+"."+row.Name, ".") }

// qualifiedNames returns each once.
func qualifiedNames(rows []*Row) []string {
	var names []string
	for _, row := range rows {
		names = append(names, qualifiedName(row))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

package gate

import (
	"math"

	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/results/stats"
)

// A Report is the outcome of a judgment. Its texts are raw: they hold the user's names.
type Report struct {
	Old, New string // the names of the sides
	Rows     []Row
	Problems []Problem
	Notes    []string
}

// Exit codes.
const (
	ExitPassed    = 0
	ExitRegressed = 1
	ExitNotJudged = 2
)

// ExitCode returns what a process should exit with. A regression comes before any problem.
func (r *Report) ExitCode() int {
	switch {
	case r.Count(Regressed) > 0:
		return ExitRegressed
	case len(r.Problems) > 0 || r.Count(NotJudged) > 0:
		return ExitNotJudged
	}
	return ExitPassed
}

// Count returns the number of rows with a verdict.
func (r *Report) Count(v Verdict) int {
	n := 0
	for i := range r.Rows {
		if r.Rows[i].Verdict == v {
			n++
		}
	}
	return n
}

// A Verdict says what became of a measurement. The words are part of the JSON format.
type Verdict string

// The verdicts.
const (
	Regressed Verdict = "regressed"
	Accepted  Verdict = "accepted"   // it regressed, and a commit's trailer says that this is intended
	NotJudged Verdict = "not-judged" // it should have been, and a Problem says why not
	Improved  Verdict = "improved"
	Unchanged Verdict = "unchanged"
	Shown     Verdict = "shown" // it is not meant to be judged
	Added     Verdict = "added"
	Removed   Verdict = "removed"
	Skipped   Verdict = "skipped" // by the benchmark itself
	Ignored   Verdict = "ignored"
)

// A Kind says how a measurement is judged. The words are part of the JSON format.
type Kind string

// The kinds.
const (
	Timing Kind = "timing" // or whatever else differs from sample to sample
	Count  Kind = "count"
)

// A Row is a measurement on both sides.
type Row struct {
	Measurement
	FullName string      // as printed
	At       results.Pos // of the first sample, on the new side if it has one
	Kind     Kind
	stats.Comparison
	Limit
	// P is the test's p-value, and CorrectedP the same after the correction.
	// Both are 0 where there was no test.
	P, CorrectedP float64
	Verdict       Verdict
	// Suspect marks a timing that is not a regression, though it is a little past
	// its limit and significant on its own.
	Suspect bool
	Copy    bool     // it restates another row of its benchmark
	Note    string   // the reason for the verdict, where that is not plain
	Why     string   // the cause of a regression, where the caller knows it
	copies  []string // the units that restate it

	Trailer    string // the line of a commit message that would accept the regression
	AcceptedBy string // the commit that did
}

func (r *Row) addNote(text string) {
	if r.Note != "" {
		text += "; " + r.Note
	}
	r.Note = text
}

// Worsening returns the change, with the sign that is positive for the worse.
func (r *Row) Worsening() float64 { return r.towardWorse() * r.Change() }

func (r *Row) towardWorse() float64 {
	if r.Better == results.Higher {
		return -1
	}
	return 1
}

// IsPastLimit reports whether the medians differ by more than the limit, either way.
func (r *Row) IsPastLimit() bool { return r.Paired() && r.direction(r.Limit) != Unchanged }

// A Limit is what a change must exceed to count.
type Limit struct {
	Threshold float64 // a share of the old median
	Floor     float64 // in the measurement's unit
}

// direction returns what the medians say against a limit: Regressed, Improved or Unchanged.
func (r *Row) direction(l Limit) Verdict {
	const rounding = 1e-9 // so that a change of exactly the threshold is not above it
	withinThreshold := math.Abs(r.Change()) <= l.Threshold+rounding
	underFloor := math.Abs(r.New.Median-r.Old.Median) < l.Floor
	switch {
	case withinThreshold || underFloor:
		return Unchanged
	case r.Trend() == stats.Worse:
		return Regressed
	}
	return Improved
}

// A Problem is why something could not be judged.
type Problem struct {
	Cause   Cause
	At      results.Pos // its line is 0 if it is about a whole file
	Message string
	Advice  string
}

// A Cause is a kind of Problem. The words are part of the JSON format.
type Cause string

// The causes.
const (
	NothingInCommon    Cause = "nothing-in-common"
	NothingJudged      Cause = "nothing-judged"
	Skipping           Cause = "skipped"
	TooNoisy           Cause = "too-noisy"
	Unexplained        Cause = "unexplained"
	IgnoredCode        Cause = "ignored-code"
	Failed             Cause = "failed"
	Missing            Cause = "missing"
	TooFewSamples      Cause = "too-few-samples"
	DifferentMachine   Cause = "different-machine"
	DifferentToolchain Cause = "different-toolchain"
	DifferentGeometry  Cause = "different-geometry"
	Unreadable         Cause = "unreadable"
)

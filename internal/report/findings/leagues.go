package findings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/dodbench/internal/suite"
)

// In returns the part of a point that is in a league. It may have no results.
func (p *Point) In(league suite.League) *Point {
	outside := func(r *Result) bool { return r.Form.League() != league }
	return &Point{p.Point, slices.DeleteFunc(slices.Clone(p.Results), outside)}
}

// Baseline returns what the forms of a league are compared with: its fastest object-oriented
// form, so that no gain is over a straw man. Failing that it is the fastest one in plain Go, or
// else the point's first form, and so may be of another league.
func (p *Point) Baseline(league suite.League) *Result {
	return cmp.Or(p.In(league).Fastest(suite.OOP), p.In(suite.Plain).Fastest(suite.OOP), p.Results[0])
}

// Crosses reports whether a comparison of r with base also counts vector lanes or cores. It does
// across leagues, and on every core if only one of the two has vectors.
func (r *Result) Crosses(base *Result) bool {
	return r.Form.Parallel != base.Form.Parallel || r.Form.Vector != base.Form.Vector
}

// TooSmallToShare qualifies the league [suite.EveryCore].
const TooSmallToShare = "A form on every core keeps to one where its input is too small to share, as most do at n=1K."

// spansLeagues reports whether some forms are of more than one league.
func spansLeagues(forms []suite.Form) bool {
	return slices.ContainsFunc(forms, func(f suite.Form) bool { return f.League() != forms[0].League() })
}

// plainWinner follows a sentence about the fastest form of all. If that is in a higher
// league than some of its rivals, it says so, and how the forms in plain Go stand.
func plainWinner(p *Point) string {
	plain := p.In(suite.Plain)
	best, objects := plain.Fastest(), plain.Fastest(suite.OOP)
	if best == nil || !best.Crosses(p.Fastest()) {
		return ""
	}
	text := fmt.Sprintf(" That is across leagues; %s the lowest time is that of %s",
		suite.Plain.Phrase(), best.Form.Name)
	if objects != nil && objects != best {
		text += ", which is " + Versus(best, objects)
	}
	return text + "."
}

// sentenceCase gives a phrase of this package a capital.
func sentenceCase(phrase string) string { return strings.ToUpper(phrase[:1]) + phrase[1:] }

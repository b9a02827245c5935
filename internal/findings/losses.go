package findings

import (
	"fmt"

	"example.com/dodbench/internal/compare"
	"example.com/dodbench/internal/suite"
)

// duel returns the fastest data-oriented form at a point and the fastest that
// keeps records whole. It reports false if either is missing.
func duel(p *Point) (dataOriented, records *Result, ok bool) {
	dataOriented, records = p.Fastest(suite.SoA, suite.DOD), p.Fastest(suite.OOP, suite.AoS)
	return dataOriented, records, dataOriented != nil && records != nil
}

// Hardest returns the point at which data-oriented design does worst against
// objects and arrays of structs, or nil if they never meet.
func (s *Scenario) Hardest() *Point {
	var hardest *Point
	var least float64
	for _, p := range s.Points {
		if ours, theirs, ok := duel(p); ok {
			if speedup := ours.Against(theirs).Speedup; hardest == nil || speedup < least {
				hardest, least = p, speedup
			}
		}
	}
	return hardest
}

// A tally follows one comparison over many points.
type tally struct {
	points, losses int
	worst          float64
	worstForm      string
	worstText      string
}

func (t *tally) add(r, base *Result, at string) {
	g := r.Against(base)
	if g.Verdict != compare.TooFewSamples {
		t.points++
	}
	if g.Verdict == compare.Slower {
		if t.losses++; t.losses == 1 || g.Speedup < t.worst {
			t.worst, t.worstForm, t.worstText = g.Speedup, r.Form.Name, Versus(r, base)+" at "+at
		}
	}
}

func (s *Scenario) duels() tally {
	var t tally
	for _, p := range s.Points {
		if ours, theirs, ok := duel(p); ok {
			t.add(ours, theirs, s.Label(p))
		}
	}
	return t
}

// Defeats has a sentence for each scenario in which data-oriented design loses
// somewhere, or else one that says how often it was tried.
func Defeats(scenarios []*Scenario) []string {
	var sentences []string
	points := 0
	for _, s := range scenarios {
		if points += s.duels().points; s.Defeat() != "" {
			sentences = append(sentences, s.Name+": "+s.Defeat())
		}
	}
	switch {
	case sentences != nil:
		return sentences
	case points == 0:
		return []string{"This run cannot say: it has too few samples, or lacks the forms of one side."}
	}
	return []string{fmt.Sprintf("The best data-oriented form is significantly slower than the best of the others at 0 of %d points.", points)}
}

// Defeat says where the best data-oriented form is significantly slower than
// the best of the others. It returns "" if that is nowhere.
func (s *Scenario) Defeat() string {
	t := s.duels()
	if t.losses == 0 {
		return ""
	}
	return fmt.Sprintf("Data-oriented design loses at %d of %d points. At worst its best form, %s, is %s.", t.losses, t.points, t.worstForm, t.worstText)
}

// Setbacks has a sentence for each rung that is significantly slower than its
// parent somewhere.
func (s *Scenario) Setbacks() []string {
	var sentences []string
	for _, f := range s.Forms {
		var t tally
		for _, p := range s.Points {
			if r, parent := p.Result(f.Name), p.Result(f.Parent); r != nil && parent != nil {
				t.add(r, parent, s.Label(p))
			}
		}
		if t.losses > 0 {
			sentences = append(sentences, fmt.Sprintf("%s loses to its parent at %d of %d points; at worst it is %s.", f.Name, t.losses, t.points, t.worstText))
		}
	}
	return sentences
}

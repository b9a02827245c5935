package findings

import (
	"fmt"

	"example.com/dodbench/internal/results/stats"
	"example.com/dodbench/internal/suite"
)

// duel returns the fastest data-oriented form at a point and the fastest that
// keeps records whole. It reports false if either is missing.
func duel(p *Point) (dataOriented, records *Result, ok bool) {
	dataOriented, records = p.Fastest(suite.SoA, suite.DOD), p.Fastest(suite.OOP, suite.AoS)
	return dataOriented, records, dataOriented != nil && records != nil
}

// Hardest returns the point at which data-oriented design does worst against
// objects and arrays of structs, or nil if they never meet. A significant loss
// comes before a larger one that may be noise.
func (s *Scenario) Hardest() *Point {
	if worst := s.Duels().Worst; worst != nil {
		return worst
	}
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

// A Tally follows one comparison over many points.
type Tally struct {
	Points, Losses int
	// At the point Worst, Loser is furthest behind Winner. They are nil without losses.
	Worst         *Point
	Loser, Winner *Result
}

func (t *Tally) add(r, base *Result, at *Point) {
	g := r.Against(base)
	if g.HasInterval() {
		t.Points++
	}
	if g.Verdict == stats.Slower {
		if t.Losses++; t.Losses == 1 || g.Speedup < t.Loser.Against(t.Winner).Speedup {
			t.Worst, t.Loser, t.Winner = at, r, base
		}
	}
}

func (s *Scenario) worst(t Tally) string {
	return Versus(t.Loser, t.Winner) + " at " + s.Label(t.Worst)
}

// Duels sets the best data-oriented form against the best of the others at every point.
func (s *Scenario) Duels() Tally {
	var t Tally
	for _, p := range s.Points {
		if ours, theirs, ok := duel(p); ok {
			t.add(ours, theirs, p)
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
		if points += s.Duels().Points; s.Defeat() != "" {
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
	t := s.Duels()
	if t.Losses == 0 {
		return ""
	}
	return fmt.Sprintf("Data-oriented design loses at %d of %d points. At worst its best form, %s, is %s.", t.Losses, t.Points, t.Loser.Form.Name, s.worst(t))
}

// Setbacks has a sentence for each rung that is significantly slower than its
// parent somewhere.
func (s *Scenario) Setbacks() []string {
	var sentences []string
	for _, f := range s.Forms {
		var t Tally
		for _, p := range s.Points {
			if r, parent := p.Result(f.Name), p.Result(f.Parent); r != nil && parent != nil {
				t.add(r, parent, p)
			}
		}
		if t.Losses > 0 {
			sentences = append(sentences, fmt.Sprintf("%s loses to its parent at %d of %d points; at worst it is %s.", f.Name, t.Losses, t.Points, s.worst(t)))
		}
	}
	return sentences
}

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
// objects and arrays of structs, or nil if they never meet. A loss that is shown
// comes before a larger one that is unresolved.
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
	Points, Losses, Unresolved int
	// At the point Worst, Loser is furthest behind Winner. They are nil without losses.
	Worst         *Point
	Loser, Winner *Result
}

func (t *Tally) add(r, base *Result, at *Point) {
	g := r.Against(base)
	if !g.HasInterval() {
		return
	}
	t.Points++
	if g.Verdict == stats.Unresolved {
		t.Unresolved++
	}
	if g.Verdict == stats.Slower {
		if t.Losses++; t.Losses == 1 || g.Speedup < t.Loser.Against(t.Winner).Speedup {
			t.Worst, t.Loser, t.Winner = at, r, base
		}
	}
}

// Share writes the losses: "2 of 11 points", or "2 of 11 points (3 are unresolved)".
func (t Tally) Share() string {
	share := fmt.Sprintf("%d of %d points", t.Losses, t.Points)
	switch t.Unresolved {
	case 0:
		return share
	case 1:
		return share + " (1 is unresolved)"
	}
	return fmt.Sprintf("%s (%d are unresolved)", share, t.Unresolved)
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

// AllDuels sums the counts of the scenarios' duels.
func AllDuels(scenarios []*Scenario) Tally {
	var all Tally
	for _, s := range scenarios {
		t := s.Duels()
		all.Points, all.Losses, all.Unresolved = all.Points+t.Points, all.Losses+t.Losses, all.Unresolved+t.Unresolved
	}
	return all
}

// Defeats has a sentence for each scenario in which data-oriented design loses
// somewhere, or else one that says how often it was tried.
func Defeats(scenarios []*Scenario) []string {
	var sentences []string
	for _, s := range scenarios {
		if s.Defeat() != "" {
			sentences = append(sentences, s.Name+": "+s.Defeat())
		}
	}
	if sentences == nil {
		return []string{AllDuels(scenarios).Undefeated()}
	}
	return sentences
}

// Undefeated is the sentence for duels without a loss.
func (t Tally) Undefeated() string {
	if t.Points == 0 {
		return "This run cannot say: it has too few samples, or lacks the forms of one side."
	}
	return "The best data-oriented form is slower than the best of the others at " + t.Share() + "."
}

// Defeat says where the best data-oriented form is slower than
// the best of the others. It returns "" if that is nowhere.
func (s *Scenario) Defeat() string {
	t := s.Duels()
	if t.Losses == 0 {
		return ""
	}
	return fmt.Sprintf("Data-oriented design loses at %s. At worst its best form, %s, is %s.",
		t.Share(), t.Loser.Form.Name, s.worst(t))
}

// Setbacks has a sentence for each rung that is slower than its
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
			sentences = append(sentences, fmt.Sprintf("%s loses to its parent at %s; at worst it is %s.",
				f.Name, t.Share(), s.worst(t)))
		}
	}
	return sentences
}

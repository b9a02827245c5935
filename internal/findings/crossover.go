package findings

import (
	"math"
	"slices"

	"example.com/dodbench/internal/compare"
)

// A Reign is a stretch of a series in which no rival is significantly faster
// than one form.
type Reign struct {
	Form string
	// From is where the form takes over. It is the zero value in the first reign.
	From Crossover
}

// A Crossover is where the winner changes. At Lo the new winner still loses
// significantly, and at Hi the old one does.
type Crossover struct {
	Lo, Hi   float64
	Estimate float64 // where their medians cross
}

// Reigns splits a series into as few reigns of the given forms as possible. A
// winner stays until it is significantly beaten, so noise between forms that are
// equally fast makes no crossover. There are none if any point lacks all of the
// forms, or has too few samples to compare them.
func (s Series) Reigns(forms []string) []Reign {
	unbeaten := make([][]string, len(s.Points))
	for i, p := range s.Points {
		if unbeaten[i] = unbeatenAt(p, forms); unbeaten[i] == nil {
			return nil
		}
	}
	var reigns []Reign
	for start := 0; start < len(s.Points); {
		form, end := s.longestReign(unbeaten, start)
		reign := Reign{Form: form}
		if start > 0 {
			// The form was beaten somewhere in the last reign, or that would have been its own.
			lo := start - 1
			for slices.Contains(unbeaten[lo], form) {
				lo--
			}
			reign.From = Crossover{s.X[lo], s.X[start], s.crossing(reigns[len(reigns)-1].Form, form, lo, start)}
		}
		reigns, start = append(reigns, reign), end
	}
	return reigns
}

func unbeatenAt(p *Point, forms []string) []string {
	rivals := slices.DeleteFunc(slices.Clone(p.Results), func(r *Result) bool { return !slices.Contains(forms, r.Form.Name) })
	var unbeaten []string
	for _, r := range rivals {
		beaten := false
		for _, rival := range rivals {
			verdict := r.Against(rival).Verdict
			if verdict == compare.TooFewSamples {
				return nil
			}
			beaten = beaten || verdict == compare.Slower
		}
		if !beaten {
			unbeaten = append(unbeaten, r.Form.Name)
		}
	}
	return unbeaten
}

// longestReign returns the form that stays unbeaten longest from point start on,
// the fastest of them if there are several, and the point at which that ends.
func (s Series) longestReign(unbeaten [][]string, start int) (form string, end int) {
	var bestCost float64
	for _, candidate := range unbeaten[start] {
		at, cost := start, 0.0
		for ; at < len(s.Points) && slices.Contains(unbeaten[at], candidate); at++ {
			cost += math.Log(s.Points[at].Result(candidate).Time.Median)
		}
		if at > end || at == end && cost < bestCost {
			form, end, bestCost = candidate, at, cost
		}
	}
	return form, end
}

// crossing returns where, between points lo and hi, the straight lines on the
// chart show next overtaking old. If they do not, it returns the middle.
func (s Series) crossing(old, next string, lo, hi int) float64 {
	lead := func(i int) float64 {
		a, b := s.Points[i].Result(old), s.Points[i].Result(next)
		if a == nil || b == nil {
			return math.NaN()
		}
		return math.Log(b.Time.Median / a.Time.Median)
	}
	for i := hi - 1; i >= lo; i-- {
		if before, after := lead(i), lead(i+1); before > 0 && after <= 0 {
			return between(s.X[i], s.X[i+1], before/(before-after))
		}
	}
	return between(s.X[lo], s.X[hi], 0.5)
}

// between goes a share of the way from a to b, on a log scale where there is one.
func between(a, b, share float64) float64 {
	if a <= 0 {
		return a + share*(b-a)
	}
	return a * math.Pow(b/a, share)
}

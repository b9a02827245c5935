package findings

import (
	"fmt"

	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/results/stats"
)

// A Rung is a result against that of its parent at the same point.
type Rung struct {
	Result, Parent *Result
	Gain           stats.Gain
}

// Rungs returns those of every point, in order.
func (s *Scenario) Rungs() []Rung {
	var rungs []Rung
	for _, p := range s.Points {
		// Saved text may have any number of variants, and each would search them all for the baseline.
		if s.Source != nil && p.Result(s.Forms[0].Name) == nil {
			continue
		}
		rungs = append(rungs, s.RungsAt(p)...)
	}
	return rungs
}

// RungsAt returns those of one point.
func (s *Scenario) RungsAt(p *Point) (rungs []Rung) {
	for _, r := range p.Results {
		if parent := s.Parent(p, r); parent != nil {
			rungs = append(rungs, Rung{r, parent, r.Against(parent)})
		}
	}
	return rungs
}

// Noise is how well a run tells its rungs from their parents.
type Noise struct {
	Rungs, Resolved int
	Width           float64 // the median width of the ratios' intervals, as a share of each ratio
}

// NoiseOf also reports whether any rung has an interval.
func NoiseOf(scenarios []*Scenario) (Noise, bool) {
	var n Noise
	var widths []float64
	for _, s := range scenarios {
		for _, rung := range s.Rungs() {
			g := rung.Gain
			n.Rungs++
			if g.Verdict != stats.Unresolved {
				n.Resolved++
			}
			if g.HasInterval() {
				widths = append(widths, (g.High-g.Low)/g.Value)
			}
		}
	}
	n.Width = stats.Summarize(widths).Median
	return n, widths != nil
}

// String ends a sentence. Its share is rounded down, so that 100% means all.
func (n Noise) String() string {
	return fmt.Sprintf("%s of %s comparisons (%d%%) are resolved, and a typical 95%% interval spans %s%% of its ratio.",
		human.Exact(float64(n.Resolved)), human.Exact(float64(n.Rungs)), 100*n.Resolved/n.Rungs,
		human.Number(human.Round(100*n.Width, 2)))
}

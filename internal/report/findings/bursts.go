package findings

import (
	"fmt"

	"example.com/dodbench/internal/instrument/frames"
	"example.com/dodbench/internal/render/human"
)

// Spreading says from which value of a sweep the slow ticks of the fastest form
// keep to the frame budget. It returns "" unless they start out beyond it.
func (s Series) Spreading() string {
	first, last := s.Points[0], s.Points[len(s.Points)-1]
	form := last.Fastest().Form.Name
	burst, ok := p99(first.Result(form))
	if s.OverSizes() || !ok || burst <= float64(first.Result(form).Case.FrameBudget) {
		return ""
	}
	for i, p := range s.Points {
		if spread, ok := p99(p.Result(form)); ok && spread <= float64(p.Result(form).Case.FrameBudget) {
			return fmt.Sprintf("With %s, the p99 tick of %s takes %s and breaks the budget of %s. With %s it takes %s and keeps to it.",
				s.value(s.X[0]), form, human.Time(burst), human.Time(float64(p.Result(form).Case.FrameBudget)),
				s.value(s.X[i]), human.Time(spread))
		}
	}
	return ""
}

func p99(r *Result) (float64, bool) {
	if r == nil {
		return 0, false
	}
	return Median(r.Frames, frames.P99Unit)
}

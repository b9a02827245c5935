package layout

import (
	"fmt"
	"math"
	"slices"

	"example.com/dodbench/internal/render/human"
)

// minSaving is the share of the time that a proposal must be able to save.
const minSaving = 0.05

// couldGain spares the replay of a benchmark that hardly waits at all.
func (s *subject) couldGain(prices Prices) bool {
	return s.Verdict.Nanoseconds == 0 || prices.Saving(s.Benchmark, Misses{}).High >= minSaving
}

// judge completes the verdict of a benchmark that has its native time and its proposals,
// and drops those that could not save enough.
func (s *subject) judge(prices Prices) {
	v := &s.Verdict
	if v.Nanoseconds > 0 {
		*v = prices.Judge(s.Benchmark)
		for i := range s.proposals {
			s.proposals[i].Saving = prices.Saving(s.Benchmark, s.proposals[i].Misses)
		}
		s.proposals = slices.DeleteFunc(s.proposals, func(p proposal) bool { return p.Saving.High < minSaving })
	}
	if len(s.proposals) > 0 {
		v.Saving = s.proposals[0].Saving
	}
	v.Sentence = v.sentence(len(s.proposals) > 0)
}

func (v Verdict) sentence(proposes bool) string {
	if v.Nanoseconds == 0 {
		return "It could not be timed natively, so there is no telling whether it is bound by memory."
	}
	state := "Not bound by memory"
	if v.MemoryBound {
		state = "Bound by memory"
	}
	waiting := v.Waiting.String()
	if v.Waiting.High >= minSaving {
		waiting = fmt.Sprintf("about %.0f%% (%s)", 100*v.Likely, waiting)
	}
	state += fmt.Sprintf(": it waits for %s of its %s per op", waiting, human.Time(v.Nanoseconds))
	switch {
	case proposes:
		return fmt.Sprintf("%s, and the first proposal could save %s of the time.", state, v.Saving)
	case v.MemoryBound:
		return state + ", but no layout change that was tried will help."
	}
	return state + ", and no layout change will help."
}

// String returns text such as "10% to 45%". It rounds outward.
func (r Range) String() string {
	low, high := math.Floor(100*r.Low), math.Ceil(100*r.High)
	switch {
	case high <= 1:
		return "under 1%"
	case low == 0:
		return fmt.Sprintf("at most %.0f%%", high)
	}
	return fmt.Sprintf("%.0f%% to %.0f%%", low, high)
}

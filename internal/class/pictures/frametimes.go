package pictures

import (
	"cmp"
	"slices"
	"time"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/instrument/frames"
	"example.com/dodbench/internal/report/findings"
	"example.com/dodbench/internal/results/stats"
	"example.com/dodbench/internal/suite"
)

// A timedSize is the frame times of the forms with one number of fighters.
type timedSize struct {
	N     int         `json:"n"`
	Forms []timedForm `json:"forms"`
	// Detail is the best that all forms have: the time of each tick, percentiles, or only a mean.
	Detail detail `json:"detail"`
}

type detail int

const (
	meanOnly detail = iota
	percentiles
	everyTick
)

// A timedForm has nanoseconds per tick, in the fields that its size's detail calls for.
type timedForm struct {
	Name    string          `json:"name"`
	Family  suite.Family    `json:"family"`
	Typical float64         `json:"typical"` // the mean, or with percentiles the median
	P99     float64         `json:"p99,omitempty"`
	Ticks   []time.Duration `json:"ticks,omitempty"`
}

// frameTimes returns the sizes at which a run timed arena with its default
// parameters, ascending, and the index of the largest of those with the most detail.
func frameTimes(run *rundir.Run) (sizes []timedSize, best int) {
	sizes = []timedSize{}
	for _, scenario := range findings.Of(run) {
		for _, p := range scenario.Points {
			if scenario.Name == "arena" && len(p.Set) == 0 {
				sizes = append(sizes, timeSize(run, p))
			}
		}
	}
	slices.SortFunc(sizes, func(a, b timedSize) int { return cmp.Compare(a.N, b.N) })
	for i, size := range sizes {
		if size.Detail >= sizes[best].Detail {
			best = i
		}
	}
	return sizes, best
}

// milestones are as many forms as fit on a slide. They stand for a longer ladder,
// and leave out vectors on both sides.
var milestones = []string{
	"oop-aged", "oop", "oop-ifs", "oop-hybrid", "aos", "soa", "soa-radar", "ecs-archetype", "ecs-par",
}

func shownOf(results []*findings.Result) []*findings.Result {
	if len(results) <= len(milestones) {
		return results
	}
	return slices.DeleteFunc(slices.Clone(results), func(r *findings.Result) bool {
		return !slices.Contains(milestones, r.Form.Name)
	})
}

func timeSize(run *rundir.Run, p *findings.Point) timedSize {
	size, shown := timedSize{N: p.N, Detail: everyTick}, shownOf(p.Results)
	for _, r := range shown {
		if len(r.Frames.Values[frames.MedianUnit]) == 0 {
			size.Detail = meanOnly
		} else if typicalTicks(run.Spikes[r.Case.Name()]) == nil {
			size.Detail = min(size.Detail, percentiles)
		}
	}
	for _, r := range shown {
		form := timedForm{Name: r.Form.Name, Family: r.Form.Family, Typical: r.Time.Median * float64(r.Case.Entities)}
		if size.Detail >= percentiles {
			form.Typical, _ = findings.Median(r.Frames, frames.MedianUnit)
			form.P99, _ = findings.Median(r.Frames, frames.P99Unit)
		}
		if size.Detail == everyTick {
			form.Ticks = typicalTicks(run.Spikes[r.Case.Name()])
		}
		size.Forms = append(size.Forms, form)
	}
	return size
}

// typicalTicks returns the ticks of the middle pass by median tick, and so neither
// the luckiest nor one that the machine disturbed. It is nil if no pass kept a whole game's.
func typicalTicks(passes []rundir.Pass) []time.Duration {
	passes = slices.DeleteFunc(slices.Clone(passes), func(p rundir.Pass) bool { return len(p.Ticks) < frames.KeptTicks })
	if len(passes) == 0 {
		return nil
	}
	median := func(p rundir.Pass) float64 {
		ns := make([]float64, len(p.Ticks))
		for i, tick := range p.Ticks {
			ns[i] = float64(tick)
		}
		return stats.Summarize(ns).Median
	}
	slices.SortStableFunc(passes, func(a, b rundir.Pass) int { return cmp.Compare(median(a), median(b)) })
	return passes[(len(passes)-1)/2].Ticks[:frames.KeptTicks]
}

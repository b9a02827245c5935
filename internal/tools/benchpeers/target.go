package main

import (
	"fmt"

	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/results/stats"
)

// A target is one row of the table.
type target struct {
	what, bound string
	measured    stats.Sample
	times       string // those that the ratio is of
	verdict     verdict
}

type verdict string

// A verdict follows the median. It is "within noise" if the interval holds the bound.
const (
	met         verdict = "met"
	missed      verdict = "missed"
	withinNoise verdict = ", within noise"
	notMeasured verdict = "not measured"
)

// ratios divides two series round by round, so that the machine's drift cancels.
func ratios(over, under []float64) stats.Sample {
	var all []float64
	for i := range min(len(over), len(under)) {
		all = append(all, over[i]/under[i])
	}
	return stats.Summarize(all)
}

func atMost(what string, limit float64, s stats.Sample) target {
	return target{what: what, bound: fmt.Sprint("≤ ", limit), measured: s, verdict: judge(s, func(v float64) bool { return v <= limit })}
}

func atLeast(what string, limit float64, s stats.Sample) target {
	return target{what: what, bound: fmt.Sprint("≥ ", limit), measured: s, verdict: judge(s, func(v float64) bool { return v >= limit })}
}

func judge(s stats.Sample, holds func(float64) bool) verdict {
	v := missed
	switch {
	case len(s.Values) == 0:
		return notMeasured
	case holds(s.Median):
		v = met
	}
	if holds(s.Lo) != holds(s.Hi) {
		v += withinNoise
	}
	return v
}

// of notes the medians of the two series behind a ratio.
func (t target) of(over, under []float64, unit string) target {
	if t.verdict != notMeasured {
		t.times = fmt.Sprintf("%.3g / %.3g %s", stats.Summarize(over).Median, stats.Summarize(under).Median, unit)
	}
	return t
}

// A race is the times of one form and of its base, at one size.
type race struct {
	size       string
	form, base []float64
}

// neverSlower is missed if the form is significantly slower in any race. Each test
// has its share of the 5% of false alarms. It shows the worst race, of those lost if any,
// and is only "within noise" if that race's interval shows a loss that the test does not.
func neverSlower(what string, races []race) target {
	worst := target{what: what, bound: "no loss", verdict: notMeasured}
	for _, r := range races {
		t := target{what: what + ", worst at " + r.size, bound: worst.bound, measured: ratios(r.form, r.base), verdict: met}
		switch gain := stats.Times(stats.Summarize(r.form), stats.Summarize(r.base)); {
		case !gain.HasInterval():
			return target{what: what, bound: worst.bound, verdict: notMeasured}
		case gain.Verdict == stats.Slower && gain.P()*float64(len(races)) < 1-stats.Confidence:
			t.verdict = missed
		}
		if t.verdict == worst.verdict && t.measured.Median > worst.measured.Median || t.verdict != worst.verdict && worst.verdict != missed {
			worst = t.of(r.form, r.base, "ns")
		}
	}
	if worst.verdict == met && worst.measured.Lo > 1 {
		worst.verdict += withinNoise
	}
	return worst
}

func (t target) row() []page.Cell {
	return page.Row(t.what, t.bound, figure(t.measured), interval(t.measured), t.times, string(t.verdict))
}

func figure(s stats.Sample) string {
	switch {
	case len(s.Values) == 0:
		return ""
	case !s.HasInterval: // a count
		return fmt.Sprint(s.Median)
	}
	return fmt.Sprintf("%.2f", s.Median)
}

func interval(s stats.Sample) string {
	if !s.HasInterval {
		return ""
	}
	return fmt.Sprintf("%.2f to %.2f", s.Lo, s.Hi)
}

package main

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/results/stats"
)

// A target is one row of the table.
type target struct {
	what, bound string
	measured    stats.Ratio
	times       string // those that the ratio is of
	verdict     verdict
}

// A verdict is met or missed only if that holds for the whole interval. The later, the worse.
type verdict int

const (
	met verdict = iota
	unresolved
	missed
	notMeasured
)

func (v verdict) String() string {
	return [...]string{met: "met", unresolved: "unresolved", missed: "missed", notMeasured: "not measured"}[v]
}

// exactly is a count, which is measured once and has no doubt about it.
func exactly(count int) stats.Ratio {
	return stats.Ratio{Value: float64(count), Low: float64(count), High: float64(count), Rounds: 1}
}

func atMost(what string, limit float64, r stats.Ratio) target {
	v := judge(r, r.High <= limit, r.Low > limit)
	return target{what: what, bound: fmt.Sprint("≤ ", limit), measured: r, verdict: v}
}

func atLeast(what string, limit float64, r stats.Ratio) target {
	v := judge(r, r.Low >= limit, r.High < limit)
	return target{what: what, bound: fmt.Sprint("≥ ", limit), measured: r, verdict: v}
}

func judge(r stats.Ratio, holds, fails bool) verdict {
	switch {
	case r.Rounds == 0:
		return notMeasured
	case holds:
		return met
	case fails:
		return missed
	}
	return unresolved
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

// neverSlower is met if the form is equal or faster in every race, and missed if it is
// slower in one. Each race has its share of the 5% of false alarms. It shows the worst.
func neverSlower(what string, races []race) target {
	const bound = "no loss"
	if len(races) == 0 {
		return target{what: what, bound: bound, verdict: notMeasured}
	}
	var all []target
	for _, race := range races {
		r := stats.PairedRatio(race.form, race.base)
		lost := r.Verdict() == stats.Slower && r.P()*float64(len(races)) < stats.Alpha
		t := target{what: what + ", worst at " + race.size, bound: bound, measured: r}
		t.verdict = judge(r, r.High <= 1+stats.Margin, lost)
		all = append(all, t.of(race.form, race.base, "ns"))
	}
	return slices.MaxFunc(all, func(a, b target) int {
		return cmp.Or(cmp.Compare(a.verdict, b.verdict), cmp.Compare(a.measured.Value, b.measured.Value))
	})
}

func (t target) row() []page.Cell {
	return page.Row(t.what, t.bound, figure(t.measured), interval(t.measured), t.times, t.verdict.String())
}

func figure(r stats.Ratio) string {
	switch {
	case r.Rounds == 0:
		return ""
	case r.Low == r.High: // a count
		return fmt.Sprint(r.Value)
	}
	return fmt.Sprintf("%.2f", r.Value)
}

func interval(r stats.Ratio) string {
	if r.Rounds < stats.FewestRounds {
		return ""
	}
	return fmt.Sprintf("%.2f to %.2f", r.Low, r.High)
}

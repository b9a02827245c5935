package findings

import (
	"fmt"

	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/results/stats"
	"example.com/dodbench/internal/suite"
)

// The game in which the collector's bill is worked out, in bytes.
const (
	// OtherHeap is what is live besides the form.
	OtherHeap = 64 << 20
	// GarbagePerFrame is made by the rest of the game.
	GarbagePerFrame = 1 << 20
)

// OpTime returns the ns of one op: a tick or, under suite.Collection, a collection.
func (r *Result) OpTime() float64 { return r.Time.Median * float64(r.Case.Entities) }

// Bill returns the ns that collections of a form's heap add to a frame, on average.
// The result is one of those that a trial of suite.Collection measured.
func (t *Trial) Bill(collection *Result) float64 {
	return t.share(collection, collection.Time.Median) * float64(collection.Case.Entities)
}

// share returns a frame's part of one sample of a collection, both in ns per entity.
//
// Every process pays for its stacks, its globals and the input, whatever the form. So only
// the time beyond the cheapest form's is billed, and only where it is shown to be longer.
// With GOGC=100, a collection comes whenever there is as much garbage as live heap.
func (t *Trial) share(collection *Result, sample float64) float64 {
	cheapest := t.Measured.Fastest()
	if collection.Against(cheapest).Verdict != stats.Slower {
		return 0
	}
	bytesPerEntity, _ := Median(collection.Timing, suite.MemoryUnit)
	frames := (OtherHeap + bytesPerEntity*float64(collection.Case.N)) / GarbagePerFrame
	return max(0, sample-cheapest.Time.Median) / frames
}

// billed returns the usual ticks, each with its form's bill.
func (t *Trial) billed() *Point {
	p := &Point{Point: t.Measured.Point}
	for _, collection := range t.Measured.Results {
		if tick := t.Usual.Result(collection.Form.Name); tick != nil {
			sum := *tick
			sum.Time = t.withBill(tick.Time, collection)
			p.Results = append(p.Results, &sum)
		}
	}
	return p
}

// withBill adds to each sample of a tick its share of the collection of the same round, so that
// the interval of a ratio covers the noise of both. Ticks may have more rounds. Those are kept
// only if the bill is too small for its noise to count.
func (t *Trial) withBill(tick stats.Sample, collection *Result) stats.Sample {
	bill, collections := t.share(collection, collection.Time.Median), collection.Time.Values
	sum := stats.Sample{Median: tick.Median + bill}
	for round, ns := range tick.Values {
		if round < len(collections) {
			sum.Values = append(sum.Values, ns+t.share(collection, collections[round]))
		} else if bill < stats.Margin*tick.Median {
			sum.Values = append(sum.Values, ns+bill)
		}
	}
	return sum
}

// Dearest returns the form whose heap takes longest to collect, or nil if none has a bill.
func (t *Trial) Dearest() (dearest *Result) {
	for _, r := range t.Measured.Results {
		if t.Bill(r) > 0 && (dearest == nil || r.Time.Median > dearest.Time.Median) {
			dearest = r
		}
	}
	return dearest
}

// OfTick writes a bill as a share of the form's tick, "4.2%", or "" if that was not timed.
func (t *Trial) OfTick(collection *Result) string {
	tick := t.Usual.Result(collection.Form.Name)
	if tick == nil {
		return ""
	}
	return human.Number(human.Round(100*t.Bill(collection)/tick.OpTime(), 2)) + "%"
}

// Collections says what the dearest heap of a trial of suite.Collection costs.
func (s *Scenario) Collections(t *Trial) string {
	cheapest, dearest := t.Measured.Fastest(), t.Dearest()
	if dearest == nil {
		return fmt.Sprintf("%s a collection takes %s with %s, and is shown to take longer with no other form.",
			s.opening(t.Usual), human.Time(cheapest.OpTime()), cheapest.Form.Name)
	}
	text := fmt.Sprintf("%s a collection takes from %s with %s to %s with %s. The difference costs a frame %s",
		s.opening(t.Usual), human.Time(cheapest.OpTime()), cheapest.Form.Name,
		human.Time(dearest.OpTime()), dearest.Form.Name, human.Time(t.Bill(dearest)))
	if share := t.OfTick(dearest); share != "" {
		text += ", or " + share + " of that form's tick"
	}
	return text + ", at " + human.Bytes(GarbagePerFrame) + " of garbage a frame."
}

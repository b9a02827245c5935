package gate

import (
	"fmt"
	"math"
	"slices"

	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/results"
)

// How far B/op may move without another allocation per op, because a buffer that
// grows with b.N is charged by how full it is when the loop ends.
const (
	// appendStep is the step by which append grows a large slice.
	appendStep = 0.25
	// With under one allocation per op, all the bytes are amortized, and a map doubles.
	mapStep       = 1.0
	smallestBlock = 8
)

// judgeCount gives a count its verdict. It returns false if the samples vary so
// much that only a test can tell.
func (j *judge) judgeCount(row *Row, older, newer *results.Entry) (decided bool) {
	a, b := rangeOf(row.Old.Values), rangeOf(row.New.Values)
	spread := max(a.width(), b.width())
	gap := max(b.lo-a.hi, a.lo-b.hi) // not positive if the sides overlap
	// go test drops the fraction of these two, which alone makes a steady count vary by one.
	onlyTruncation := spread <= 1 && (row.Unit == unitAllocs || row.Unit == unitBytes)
	varies := spread > row.Threshold*math.Abs(row.Old.Median) && !onlyTruncation
	// Where the samples vary, a gap narrower than their spread could be chance.
	apart := gap > 0 && (!varies || gap > spread)
	// With many samples, their order alone tells.
	const beyondChance = 0.001
	apart = apart || row.Instrument != results.Clock && row.samples() >= Placements && row.Test() < beyondChance

	plain := row.direction(row.Limit)
	row.Verdict = Unchanged
	if why := truncated(row, older, newer); why != "" {
		row.Note = why
		return true
	}
	if row.Unit == unitBytes && !changes(unitAllocs, older, newer) {
		allocs := newer.Values(unitAllocs)
		amortized := len(allocs) > 0 && slices.Max(allocs) == 0
		if amortized {
			row.Floor = max(row.Floor, smallestBlock)
		}
		if amortized && !j.Interleaved { // measured together, both sides do the same ops
			row.Threshold = max(row.Threshold, mapStep)
		} else if varies {
			row.Threshold = max(row.Threshold, appendStep)
		}
	}

	// Only a clock's samples are drawn at random, as the test assumes. Saved runs
	// go to it with too few as well, and are then told how many to take.
	enough := row.samples() >= SamplesNeeded(1)
	testable := row.Instrument == results.Clock && (enough || !j.Interleaved)
	switch verdict := row.direction(row.Limit); {
	case verdict == Unchanged && plain != Unchanged:
		row.Note = "within what amortized growth moves"
	case verdict == Unchanged && row.direction(Limit{Threshold: row.Threshold}) != Unchanged:
		row.Note = fmt.Sprintf("under the floor of %s per op", human.Number(row.Floor))
	case verdict == Unchanged:
	case apart:
		row.Verdict = verdict
	case varies:
		row.Verdict, row.Note = Shown, whyItVaries(row)
	default:
		row.Note = "the samples overlap"
	}
	plainlyMoved := row.Verdict == Regressed || row.Verdict == Improved
	return plainlyMoved || !varies || !testable
}

func whyItVaries(row *Row) string {
	switch {
	case IsMisses(row.Unit):
		return "placement alone can move it as much"
	case row.Instrument == results.Simulated:
		return "hash seeds alone can move it as much"
	}
	return "varies between samples"
}

// samples returns how many the smaller side has.
func (r *Row) samples() int { return min(len(r.Old.Values), len(r.New.Values)) }

// truncated returns why a difference of one may come from go test dropping the
// fraction of an average, or "".
func truncated(row *Row, older, newer *results.Entry) string {
	a, b := rangeOf(row.Old.Values), rangeOf(row.New.Values)
	lo, hi := min(a.lo, b.lo), max(a.hi, b.hi)
	if hi-lo != 1 || row.direction(row.Limit) == Unchanged {
		return ""
	}
	var flips bool
	switch row.Unit {
	case unitBytes:
		flips = !changes(unitAllocs, older, newer)
	case unitAllocs:
		// One sample cannot show that it is steady, but another allocation would show in the bytes.
		single := row.samples() == 1
		sameBytes := bothHave(unitBytes, older, newer) && !changes(unitBytes, older, newer)
		seenToFlip := a.width() > 0 || b.width() > 0
		flips = seenToFlip || single && lo > 0 && sameBytes
	}
	if !flips {
		return ""
	}
	return fmt.Sprintf("flips between %v and %v, as a truncated average does", lo, hi)
}

// changes reports whether both entries have a unit, and its values do not overlap.
func changes(unit string, older, newer *results.Entry) bool {
	if !bothHave(unit, older, newer) {
		return false
	}
	a, b := rangeOf(older.Values(unit)), rangeOf(newer.Values(unit))
	return b.lo > a.hi || a.lo > b.hi
}

func bothHave(unit string, older, newer *results.Entry) bool {
	return len(older.Values(unit)) > 0 && len(newer.Values(unit)) > 0
}

type valueRange struct{ lo, hi float64 }

func rangeOf(values []float64) valueRange { return valueRange{slices.Min(values), slices.Max(values)} }

func (r valueRange) width() float64 { return r.hi - r.lo }

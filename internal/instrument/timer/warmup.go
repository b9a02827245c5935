package timer

import (
	"slices"
	"time"
)

// After the turns of others, a benchmark's data must come back into the caches. The first
// levels take one pass. The outer ones adopt data reluctantly: a working set of a few
// megabytes can run at half its speed for ten passes, while one that fits nowhere is at
// its speed at once. No rule from sizes tells which it is, so each benchmark is watched.
const (
	// leastWarmUp brings back the first-level caches and the branch predictor.
	leastWarmUp = 150 * time.Microsecond
	// refillPerMiB of live heap, up to longestRefill, is allowed whatever is seen.
	refillPerMiB, longestRefill = 300 * time.Microsecond, time.Millisecond

	watchedSlices, watchedSlice = 24, 100 * time.Microsecond
	watchedPerMiB, longestWatch = 4 * time.Millisecond, 80 * time.Millisecond
	// A benchmark is warm once it is this near to the time that it ends at.
	warmWithin = 1.04
)

// withWarmUp returns a pace whose turns begin warm. It must follow the turns of the rivals.
func (s *Subject) withWarmUp(p *player, found pace, sampleTime time.Duration) pace {
	if found.long || found.patience > 0 {
		return found // such turns hold far more than a warm-up
	}
	opsFor := func(length time.Duration) int {
		return s.whole(turn{ops: found.ops, wall: found.length}.opsFor(length))
	}
	perOp := found.length / time.Duration(found.ops)
	if perOp*time.Duration(s.whole(1)) > longestWatch/4 {
		return found // so does one op, or one period
	}
	if s.coldOps == nil {
		watch := max(watchedSlices*max(watchedSlice, perOp), watchedPerMiB*time.Duration(p.liveHeap)>>20, sampleTime/2)
		slice := found.order
		if slice.ops = opsFor(min(watch, longestWatch) / watchedSlices); p.calls {
			slice.ops = max(slice.ops, found.ops) // a shorter call might not agree
		}
		s.coldOps = new(slice.ops * coldSlices(watchSlices(p, slice), p.liveHeap))
	}
	least := max(leastWarmUp, min(refillPerMiB*time.Duration(p.liveHeap)>>20, longestRefill))
	warm := found
	warm.warmUp = max(found.warmUp, opsFor(least), *s.coldOps)
	// The timed part is as long as the warm-up, so that half of the time counts.
	warm.ops = max(found.ops, min(warm.warmUp, opsFor(sampleTime/2)))
	warm.length = time.Duration(float64(found.length) * float64(warm.ops) / float64(found.ops))
	return warm
}

// watchSlices returns the times of some slices in a row.
func watchSlices(p *player, slice order) (nsPerOp []float64) {
	slice.warmUp = 0
	for spent := time.Duration(0); len(nsPerOp) < watchedSlices && spent < longestWatch; {
		t := p.play(slice)
		nsPerOp, spent = append(nsPerOp, t.nsPerOp()), spent+t.busy()
	}
	return nsPerOp
}

// coldSlices returns how many of the first times are slower than the last ones. Noise
// only adds, so one slice at full speed shows that the caches are warm. It counts that
// one too, since the next turn may need a little longer.
//
// A machine that merely speeds up meanwhile looks alike, and a needless warm-up costs
// turns. So the first slice must be clearly slow, and more so if there is little data.
func coldSlices(nsPerOp []float64, liveHeap int64) int {
	last := slices.Sorted(slices.Values(nsPerOp[len(nsPerOp)*3/4:]))
	steady := last[(len(last)-1)/2]
	clearly := 1.5
	if liveHeap >= 1<<20 {
		clearly = 1.15
	}
	if nsPerOp[0] < clearly*steady {
		return 0
	}
	cold := slices.IndexFunc(nsPerOp, func(ns float64) bool { return ns <= warmWithin*steady })
	return cold + min(cold, 1)
}

package timer

import (
	"math"
	"time"
)

var (
	// turnLength is the timed part of a turn, unless one op is longer.
	turnLength = time.Duration(tune("TURN", 300e3))
	// leastWarmUp brings back the first-level caches and the branch predictor.
	leastWarmUp = time.Duration(tune("WARM", 150e3))
	// refillPerMiB of live heap brings back the outer caches, which take several passes to adopt data.
	refillPerMiB  = time.Duration(tune("REFILL", 100e3))
	longestWarmUp = time.Duration(tune("LONGEST", 3e6))
	// threadsSettle is how long the system takes to give each thread a core of its own.
	threadsSettle = time.Duration(tune("SETTLE", 3e6))
)

const (
	// Garbage costs up to about a nanosecond a byte, so below this rate it is under 2% of the time.
	noticeableBytesPerNs = 0.02
	// longestWait for a collection is what go test gives a whole benchmark.
	longestWait = time.Second
	mostOps     = 1_000_000_000
)

// A pace is the turns of one benchmark.
type pace struct {
	order
	length time.Duration // of one, without its warm-up
	long   bool          // it loops to b.N, and shorter calls give another time per op
}

// turnsFor returns how many turns make a sample. There are two at least, so that they
// lie on both sides of a rival's, unless one alone is long.
func (p pace) turnsFor(sampleTime time.Duration) int {
	const longTurn = 50 * time.Millisecond
	turns := int((sampleTime + p.length/2) / p.length)
	if p.length < longTurn {
		return max(turns, 2)
	}
	return max(turns, 1)
}

// findPace also warms the benchmark up.
func (s *Subject) findPace(p *player, sampleTime time.Duration) pace {
	if !p.calls {
		return loopPace(p, max(s.Period, 1), sampleTime)
	}
	if s.callPace == nil {
		found := callPace(p, sampleTime)
		if !p.over {
			s.callPace = &found
		}
		return found
	}
	if !s.callPace.long {
		p.play(s.callPace.order)
	}
	return *s.callPace
}

// opsFor returns how many ops like those of a turn take some time, pauses included.
func (t turn) opsFor(length time.Duration) int {
	return int(min(math.Ceil(float64(length)*float64(t.ops)/float64(t.busy())), mostOps))
}

// litters reports whether a turn made enough garbage for the collector to matter.
func litters(bytes int64, during time.Duration) bool {
	const span = 32 << 10 // the runtime counts small objects a span at a time
	return bytes > span && float64(bytes) > noticeableBytesPerNs*float64(during)
}

func warmUpFor(p *player) time.Duration {
	return min(max(leastWarmUp, refillPerMiB*time.Duration(p.liveHeap)>>20), longestWarmUp)
}

func loopPace(p *player, period int, sampleTime time.Duration) pace {
	whole := func(ops int) int { return (ops + period - 1) / period * period }
	t := p.play(order{ops: period})
	lengthen := func(length time.Duration) {
		const mostGrowth = 16 // the first ops may be much faster than the rest
		for t.busy() < length*3/4 && t.ops < mostOps {
			t = p.play(order{ops: whole(min(t.opsFor(length), mostGrowth*t.ops))})
		}
	}
	lengthen(max(3*turnLength, sampleTime/8))
	length, warmUp := turnLength, warmUpFor(p)
	if p.hasGoroutines {
		lengthen(2 * threadsSettle)
		if usesSeveralCores := t.others > t.wall/10; usesSeveralCores {
			length, warmUp = threadsSettle, max(warmUp, threadsSettle)
		}
	}
	length = max(length, warmUp) // so that at least half of the time counts
	o := order{warmUp: whole(t.opsFor(warmUp)), ops: whole(t.opsFor(length))}
	if litters(t.allocated, t.busy()) {
		return wholeCollections(p, o, length)
	}
	if period > 1 && t.busy() > longestWarmUp {
		o.warmUp = 0
	}
	return pace{order: o, length: max(1, t.busy()*time.Duration(o.ops)/time.Duration(t.ops))}
}

// wholeCollections returns turns that each run from the end of one collection to the end
// of a later one. A benchmark that allocates pays in bursts, which shorter turns would
// catch or miss by chance. It first waits for one, since a growing heap is no steady state.
func wholeCollections(p *player, o order, slice time.Duration) pace {
	o.warmUp, o.patience = 0, int(longestWait/slice)
	t := p.play(o)
	if t.collections == 0 { // the collector is off, or as good as
		o.patience = 0
		return pace{order: o, length: slice}
	}
	// That wait began within a cycle. A whole one lets the heap double, to 4 MiB at least.
	cycle := float64(t.busy()) * float64(max(p.liveHeap, 4<<20-p.liveHeap)) / float64(max(t.allocated, 1))
	return pace{order: o, length: min(max(time.Duration(cycle), slice), longestWait)}
}

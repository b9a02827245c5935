// Package frames looks at ticks one by one, where a benchmark sees only their
// mean: their distribution, the collector's work, and the ticks around a spike.
// It also has the other work of a frame, and a stopwatch for the tick that follows that.
package frames

import (
	"cmp"
	"slices"
	"time"
)

// A spike is kept with this many ticks on either side.
const around = 8

// keptSpikes is how many of the worst spikes a Recorder keeps.
const keptSpikes = 3

// A Frame is one tick. The JSON names here are part of the stored format.
type Frame struct {
	Tick      int           `json:"tick"`
	Time      time.Duration `json:"ns"`
	Collected bool          `json:"gc,omitempty"` // a cycle of the collector ended in it
}

// A Spike is a tick that exceeded the budget, among its neighbors.
type Spike struct {
	Worst  Frame   `json:"worst"`
	Frames []Frame `json:"frames"`
}

// A Recorder keeps the ticks around those that exceed a budget. It has a fixed
// size and does not allocate, so a game can leave it on. The zero value has a
// budget of 0.
type Recorder struct {
	Budget time.Duration
	Over   int // how many ticks exceeded the budget

	recent  [2*around + 1]Frame // a ring
	count   int
	pending Frame // a spike that still lacks its later neighbors, if its time is not 0
	kept    [keptSpikes]window
}

type window struct {
	worst  Frame
	frames [2*around + 1]Frame
	length int
}

// Record adds the next tick.
func (r *Recorder) Record(elapsed time.Duration, collected bool) {
	f := Frame{r.count, elapsed, collected}
	r.recent[r.count%len(r.recent)] = f
	r.count++
	if elapsed > r.Budget {
		r.Over++
		// Spikes close together make one, centered on the worst.
		if elapsed > r.pending.Time {
			r.pending = f
		}
	}
	if r.pending.Time > 0 && f.Tick == r.pending.Tick+around {
		r.keepPending()
	}
}

// keepPending lets the pending spike replace the mildest one kept, if it is worse.
func (r *Recorder) keepPending() {
	mildest := &r.kept[0]
	for i := range r.kept {
		if r.kept[i].worst.Time < mildest.worst.Time {
			mildest = &r.kept[i]
		}
	}
	if r.pending.Time > mildest.worst.Time {
		*mildest = window{worst: r.pending}
		for tick := max(0, r.pending.Tick-around); tick < r.count; tick++ {
			mildest.frames[mildest.length] = r.recent[tick%len(r.recent)]
			mildest.length++
		}
	}
	r.pending = Frame{}
}

// Spikes returns the worst spikes so far, the very worst first.
func (r *Recorder) Spikes() []Spike {
	final := *r
	final.keepPending()
	var spikes []Spike
	for _, w := range final.kept {
		if w.length > 0 {
			spikes = append(spikes, Spike{w.worst, w.frames[:w.length]})
		}
	}
	slices.SortFunc(spikes, func(a, b Spike) int { return cmp.Compare(b.Worst.Time, a.Worst.Time) })
	return spikes
}

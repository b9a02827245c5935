package timer

import "time"

// A gap is the part of a turn in which no thread of the benchmark ran. On a busy
// machine it can be most of the turn, and a long turn has more of it than a short one.
// Left in, it would make the benchmark with the longer turns look slower.
type gap struct {
	idle      time.Duration
	timedIdle time.Duration // its share of the benchmark's own timer
	waited    bool          // the thread slept, or the goroutine moved to another
}

// discount takes out of a turn the time in which other processes had the core. If the
// benchmark never waited, that is the whole gap. Otherwise its own waits must count, and
// only the time that its threads spent in the scheduler's queue is lost.
func (p *player) discount(t *turn, g gap) {
	share := 1.0
	if g.waited && g.idle > 0 {
		p.waits = true
		// The delay may have been before the timed part or after it, and is then no part of the gap.
		outside := time.Since(p.ordered) - t.wall
		delay := queueDelay(p.process.ID()) - p.delay - outside
		share = min(1, max(0, float64(delay)/float64(g.idle)))
	}
	t.lost = time.Duration(share * float64(g.idle))
	t.timed -= time.Duration(share * float64(g.timedIdle))
}

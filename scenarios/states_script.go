package scenarios

import "math"

// The cues of states are scripted backward from the transitions that they should
// cause, so that the rate is exact and the share of each state does not depend on
// it. Each sentry has a cycle of random stories, told at random times.

// sentryStories are the ways from idle back to idle, the shortest first.
var sentryStories = [...][]SentryState{
	{SentryAlerted, SentryIdle},
	{SentryAlerted, SentryFleeing, SentryIdle},
	{SentryAlerted, SentryChasing, SentryFleeing, SentryIdle},
	{SentryAlerted, SentryChasing, SentryAlerted, SentryIdle},
}

type sentryStart struct {
	senses SentrySenses
	state  SentryState
}

// scriptSentries returns the first state and the cues of sentries that each make
// rate transitions per tick.
func scriptSentries(c Config, rate float64) ([]sentryStart, timetable[SentryCue]) {
	// Enough transitions in a cycle that no branch predictor learns it.
	cycle := int(math.Ceil(float64(min(max(8, (1<<17)/max(1, c.N)), 128)) / rate))
	start := make([]sentryStart, c.N)
	cues := newTimetable(cycle, func(add func(int, SentryCue)) {
		var path []SentryState
		for id := range c.N {
			d := newDice(c.Seed, -3, id)
			// Rounding at random keeps the mean exact.
			steps := min(cycle, int(float64(float64(cycle)*rate)+float64(d.between(0, 1))))
			path = d.sentryPath(path[:0], steps)
			start[id] = d.cueSentry(path, cycle, func(tick int, s SentrySenses) { add(tick, SentryCue{uint32(id), s}) })
		}
	})
	return start, cues
}

// sentryPath appends whole stories to path until it has exactly steps states.
func (d *dice) sentryPath(path []SentryState, steps int) []SentryState {
	for len(path) < steps {
		story := sentryStories[d.below(len(sentryStories))]
		if left := steps - len(path) - len(story); left == 0 || left >= len(sentryStories[0]) {
			path = append(path, story...)
		}
	}
	return path
}

// cueSentry gives the cues that lead a sentry along path once in every cycle. It
// returns the sentry as it is when a cycle ends, which is also how it starts.
func (d *dice) cueSentry(path []SentryState, cycle int, cue func(tick int, s SentrySenses)) (start sentryStart) {
	// Each transition has its own part of the cycle, and a random tick in it.
	within := func(part int) int {
		lo, hi := part*cycle/len(path), (part+1)*cycle/len(path)
		return lo + d.below(hi-lo)
	}
	first := d.below(cycle)
	now, from, shift := first, SentryIdle, first-within(0)
	for i, to := range path {
		next := first + cycle
		if i+1 < len(path) {
			next = shift + within(i+1)
		}
		senses := d.sensesFor(to)
		if now < cycle && next >= cycle {
			start = sentryStart{senses, to}
			if to != SentryIdle {
				start.senses.Alarm = int32(next - cycle + 1)
			}
		}
		// The way to idle needs no cue: the alarm runs out just then.
		if to != SentryIdle {
			senses.Alarm = int32(next - now)
			if from == SentryAlerted {
				senses.Alarm++ // it calms down once more before it moves on
			}
			cue(now, senses)
		}
		now, from = next, to
	}
	return start
}

// sensesFor returns a range and hit points that lead to a state and keep a sentry in it.
func (d *dice) sensesFor(state SentryState) SentrySenses {
	near, far := d.below(SentrySight), SentrySight+d.below(SentrySight)
	weak, strong := d.below(SentryWeakHP), SentryWeakHP+d.below(2*SentryWeakHP)
	switch state {
	case SentryChasing:
		return SentrySenses{Range: uint16(near), HP: uint16(strong)}
	case SentryFleeing:
		return SentrySenses{Range: uint16(near), HP: uint16(weak)}
	default:
		return SentrySenses{Range: uint16(far), HP: uint16(strong)}
	}
}

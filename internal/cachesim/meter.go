package cachesim

import (
	"errors"
	"slices"

	"example.com/dodbench/internal/cachesim/model"
	"example.com/dodbench/internal/cachesim/rewrite"
)

// A meter measures one benchmark. The guest believes that it is to run one op;
// the meter extends that round by round, as its plan says.
//
// With b.Loop, it raises the loop's limit each time that is reached. With b.N
// there is no sign of where an op ends. The meter calls the function again with
// a larger N, and the round is whatever that call does beyond the length of the
// call before. That leaves out set-up even where there is no b.ResetTimer.
type meter struct {
	caches *model.Hierarchy
	plan   plan
	buf    []model.Access

	round      round
	pausedWork uint64 // joins the round if the timer starts again
	done       bool   // round is the measurement

	simulating bool // false during the first set-up, which then costs little
	timerOn    bool
	inTimer    bool // inside a timer method, whose accesses are left out
	inLoop     bool // likewise, inside b.Loop

	// For b.N: timed accesses in this call of the function, and in the one before.
	position, previous uint64

	// For b.Loop.
	usesLoop bool
	before   []byte // the testing.B before the first b.Loop
	limit    uint64 // address of the loop's limit; its counter is the next word
}

func newMeter(g Geometry) *meter {
	return &meter{caches: model.New(g), plan: newPlan(g), round: round{ops: 1}}
}

func (m *meter) drain(memory []byte, log rewrite.Log) {
	if m.done {
		return
	}
	n, work := uint64(log.Len()), uint64(log.Len()+log.Jumps())
	if m.inTimer || m.inLoop {
		m.pausedWork += work
		return
	}
	m.buf = m.buf[:0]
	if m.simulating {
		m.buf = log.Accesses(memory, m.buf)
	}
	if !m.timerOn {
		m.pausedWork += work
		m.caches.Warm(m.buf)
		return
	}
	if m.simulating {
		repeated := min(m.previous-min(m.position, m.previous), n)
		m.caches.Warm(m.buf[:repeated])
		m.caches.Count(m.buf[repeated:])
		if m.position+n >= m.previous {
			m.round.work += work - repeated
		}
		if m.position > m.previous {
			m.round.work += m.pausedWork
		}
	}
	m.position += n
	m.pausedWork = 0
}

// hook follows a method of the testing.B at address b, and reports whether the
// method is to be called again.
func (m *meter) hook(c call, b uint64) (bool, error) {
	if m.done {
		return false, nil
	}
	switch {
	case c.hook == hookRunN && c.exit && !m.usesLoop:
		return m.callAgain(c, b)
	case c.hook == hookLoop && c.exit:
		return false, m.leaveLoop(c, b)
	case c.hook == hookLoop && !m.inLoop:
		return false, m.enterLoop(c, b)
	case c.hook == hookStart || c.hook == hookStop:
		m.inTimer, m.timerOn = !c.exit, c.hook == hookStart
	case c.hook == hookPages && !c.exit && m.simulating && m.position >= m.previous:
		m.round.pages += c.word(c.args + 8)
	case c.hook == hookReset:
		m.inTimer = !c.exit
		if c.exit && !m.usesLoop {
			m.beginRound()
		}
	}
	return false, nil
}

func (m *meter) beginRound() {
	m.caches.Reset()
	m.round, m.pausedWork, m.position = round{ops: m.round.ops}, 0, 0
}

func (m *meter) endRound() error {
	m.round.counts = m.caches.Counts()
	ops, err := m.plan.next(m.round)
	if ops > 0 {
		m.round = round{ops: ops}
	}
	m.done = ops == 0
	return err
}

func (m *meter) callAgain(c call, b uint64) (bool, error) {
	if err := m.endRound(); m.done {
		return false, err
	}
	m.simulating, m.previous = true, m.position
	c.setWord(c.args, b)
	c.setWord(c.args+8, m.plan.ops+m.round.ops)
	return true, nil
}

// maxBSize is more than the size of a testing.B.
const maxBSize = 1024

func (m *meter) enterLoop(c call, b uint64) error {
	m.inLoop = true
	if !m.usesLoop {
		m.usesLoop, m.previous = true, 0
		m.before = slices.Clone(c.memory[b : b+maxBSize])
		return nil
	}
	if !m.timerOn {
		return nil // b.Loop is about to fail the benchmark for that
	}
	if err := m.endRound(); m.done {
		// The loop ends if its counter is at the one op asked for, and sets b.N to its limit.
		c.setWord(m.limit, m.plan.ops)
		c.setWord(m.limit+8, 1)
		return err
	}
	// From zero, the loop starts over.
	c.setWord(m.limit, 0)
	c.setWord(m.limit+8, 0)
	return nil
}

func (m *meter) leaveLoop(c call, b uint64) error {
	// The limit and the counter are the neighbors that the first call turned from 0 to 1.
	before := call{memory: m.before}
	started := func(at uint64) bool { return before.word(at) == 0 && c.word(b+at) == 1 }
	for at := uint64(0); m.limit == 0; at += 8 {
		if at+16 > maxBSize {
			return errors.New("b.Loop works in an unknown way in this version of Go\nTry Go 1.26, or loop over b.N")
		}
		if started(at) && started(at+8) {
			m.limit = b + at
		}
	}
	c.setWord(m.limit, m.round.ops)
	m.inLoop, m.simulating = false, true
	m.beginRound()
	return nil
}

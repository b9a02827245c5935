package timer

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"example.com/dodbench/internal/testbin"
)

// An order is what a benchmark is to do in one turn.
type order struct {
	warmUp, ops int  // untimed, and then timed
	patience    int  // how many more slices of ops may wait for a collection to end
	collect     bool // before each call of a function that loops to b.N
}

// A turn is what a benchmark reports of an order.
type turn struct {
	ops    int
	timed  time.Duration // on the benchmark's own timer, less its share of lost
	wall   time.Duration // with its set-up and pauses
	lost   time.Duration // of wall, to other processes
	others time.Duration // for which its other threads ran; all of wall where that is unknown

	timedBytes  int64 // allocated on the timer in the last call, by a function that loops to b.N
	allocated   int64 // bytes, since the last turn
	collections int64 // likewise
}

func (t turn) nsPerOp() float64 { return float64(t.timed) / float64(t.ops) }

func (t turn) busy() time.Duration { return max(t.wall-t.lost, 1) }

// A player is a benchmark's process.
type player struct {
	process  *testbin.Process
	over     bool          // the process has ended early
	waits    bool          // it has been seen to, so its delay is read before each turn
	delay    time.Duration // the last reading
	ready    bool          // it got through its set-up
	first    turn          // the op that b.Loop runs before it takes turns
	ordered  time.Time     // when the last turn was given
	frozen   bool
	restless bool // its goroutines have been seen to work beside it

	calls                  bool  // it loops to b.N, so each slice is a call of its function
	knowsTurns             bool  // it was written for this timer
	hasGoroutines          bool  // of its own
	liveHeap               int64 // bytes
	allocated, collections int64 // so far
}

// start returns when the benchmark has set up.
func start(ctx context.Context, s *Subject, binary string, timeout time.Duration) *player {
	// The hooks replace a time limit, and one sample is one result.
	flags := slices.Concat(s.Args, []string{"-test.benchtime=1s", "-test.count=1"})
	c := s.Program.Command(testbin.Exactly(s.Bench), flags...)
	c.Args[0], c.Timeout, c.Converses = binary, timeout, true
	c.Env = append(c.Env, "DODBENCH_TURNS="+s.Bench, fmt.Sprint("DODBENCH_CORE=", sharedCore()))
	p := &player{process: testbin.Start(ctx, c)}
	if p.first = p.listen(); !p.over {
		p.ready, p.delay = true, queueDelay(p.process.ID())
	}
	return p
}

// forever is every turn of a process that has ended, so that no search for a pace goes on.
var forever = turn{ops: 1, timed: time.Hour, wall: time.Hour}

func (p *player) play(o order) turn {
	if p.over {
		return forever
	}
	collect := 0
	if o.collect {
		collect = 1
	}
	if p.waits {
		p.delay = queueDelay(p.process.ID())
	}
	p.ordered = time.Now()
	p.answer(fmt.Sprint(o.warmUp, o.ops, o.patience, collect, 0))
	return p.listen()
}

func (p *player) answer(line string) {
	if p.process.Answer(line); p.frozen {
		p.process.Thaw()
	}
}

func (p *player) listen() (t turn) {
	question, asked := p.process.Question()
	if p.over = !asked; p.over {
		return forever
	}
	var style string
	var gap gap
	var allocated, collections int64
	_, err := fmt.Sscan(question, &style, &t.ops, &t.timed, &t.wall, &gap.idle, &gap.timedIdle, &t.others,
		&t.timedBytes, &collections, &allocated, &p.liveHeap, &p.hasGoroutines, &p.knowsTurns, &gap.waited)
	if err != nil {
		p.over = true
		p.process.Kill(fmt.Errorf("reading its report %q: %w", question, err))
		return forever
	}
	p.discount(&t, gap)
	t.allocated, t.collections = allocated-p.allocated, collections-p.collections
	p.calls, p.allocated, p.collections = style == "calls", allocated, collections
	// Freezing wakes every thread twice, which makes the next turn noisier. So it is
	// only for a process whose collector or goroutines may work on after its turn.
	p.restless = p.restless || p.hasGoroutines && t.usesSeveralCores()
	if p.frozen = p.restless || t.allocated > span; p.frozen {
		p.process.Freeze()
	}
	return t
}

// finish lets the benchmark print its result, with the given time.
func (p *player) finish(nsPerOp float64) (output string, err error) {
	if !p.over {
		p.answer(fmt.Sprint("0 0 0 0 ", math.Float64bits(nsPerOp)))
	}
	return p.process.Wait()
}

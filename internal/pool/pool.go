// Package pool is the one worker pool behind every parallel form and library.
//
// A tick can be shorter than the time the operating system takes to wake a
// thread, so workers stay alive between jobs and poll briefly before they
// sleep. Part k of a job is offered to the same worker every time, which keeps
// its rows in that core's cache. The caller does part 0 and then any part that
// no worker has started, so a job never waits for a sleeping worker. Every wait
// yields, so the pool also works on a single thread.
package pool

import (
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// The states of a worker's mailbox.
const (
	idle int32 = iota
	offered
	taken
	closed
)

// A waiter polls pollsPerYield times (about a microsecond) between yields.
// A worker sleeps after yieldsBeforeSleep of them.
const (
	pollsPerYield     = 2000
	yieldsBeforeSleep = 200
)

// A Pool runs the parts of one job at a time. It is not safe for concurrent
// use, and a job must not call Run on its own pool.
type Pool struct {
	helpers []helper
	exited  sync.WaitGroup
}

// A helper is a worker other than the caller.
type helper struct {
	state    atomic.Int32
	asleep   atomic.Bool
	wake     chan struct{}
	job      func(part int)
	panicked *failure
	_        [128]byte // keeps two mailboxes off one cache line
}

// New returns a pool of the given number of workers, counting the caller of
// Run. A number below 1 means GOMAXPROCS. Close the pool to end its goroutines.
func New(workers int) *Pool {
	if workers < 1 {
		workers = runtime.GOMAXPROCS(0)
	}
	p := &Pool{helpers: make([]helper, workers-1)}
	for i := range p.helpers {
		h := &p.helpers[i]
		h.wake = make(chan struct{}, 1)
		p.exited.Go(func() { h.serve(i + 1) })
	}
	return p
}

// Workers returns the largest number of parts that Run accepts.
func (p *Pool) Workers() int { return len(p.helpers) + 1 }

// Parts returns how many parts to cut n rows into so that each has at least
// grain rows. It is 1, which Run does serially, when a split would not pay.
func (p *Pool) Parts(n, grain int) int {
	if n < 2*grain {
		return 1 // without a division, which a tick of 100 ns would notice
	}
	return min(p.Workers(), n/grain)
}

// Run calls job(0) to job(parts-1), once each, and returns when all have ended.
// Parts may run one after another, so a part must not wait for one that has not
// started. A panic in any part is raised in the caller after all have ended;
// if that ends the program, the part's stack is printed too.
// Run allocates nothing; to keep it so, build job once and not per call.
func (p *Pool) Run(parts int, job func(part int)) {
	if parts < 1 || parts > p.Workers() {
		panic("pool: a job needs between 1 and Workers parts")
	}
	if parts == 1 {
		job(0)
		return
	}
	helpers := p.helpers[:parts-1]
	for i := range helpers {
		helpers[i].job = job
		helpers[i].post(offered)
	}
	defer finish(helpers)
	job(0)
}

// finish does the parts that no helper took, and waits for the others.
func finish(helpers []helper) {
	for i := range helpers {
		helpers[i].take(i + 1)
	}
	var first *failure
	for i := range helpers {
		h := &helpers[i]
		for polls := 1; h.state.Load() != idle; polls++ {
			if polls%pollsPerYield == 0 {
				runtime.Gosched()
			}
		}
		if first == nil {
			first = h.panicked
		}
		h.job, h.panicked = nil, nil
	}
	if first != nil {
		first.raise()
	}
}

// A failure is a panic in a part, and the stack on which it happened.
type failure struct {
	value any
	stack []byte
}

// raise panics twice. A recover gets the later panic, which is the part's own
// value whichever worker ran it, and a crash prints both.
func (f *failure) raise() {
	defer func() { panic(f.value) }()
	panic("pool: a part of a job panicked on this stack:\n" + string(f.stack))
}

// Close ends the pool's goroutines. A closed pool has one worker, the caller.
func (p *Pool) Close() {
	for i := range p.helpers {
		p.helpers[i].post(closed)
	}
	p.exited.Wait()
	p.helpers = nil
}

func (h *helper) post(state int32) {
	h.state.Store(state)
	if h.asleep.CompareAndSwap(true, false) {
		h.wake <- struct{}{}
	}
}

// take runs the offered part unless someone else has taken it.
func (h *helper) take(part int) {
	if h.state.Load() != offered || !h.state.CompareAndSwap(offered, taken) {
		return
	}
	defer func() {
		if value := recover(); value != nil {
			h.panicked = &failure{value, debug.Stack()}
		}
		h.state.Store(idle)
	}()
	h.job(part)
}

func (h *helper) serve(part int) {
	for h.await() != closed {
		h.take(part)
	}
}

// await polls, then sleeps, until there is an offer or the pool is closed.
func (h *helper) await() int32 {
	for polls := 1; ; polls++ {
		if state := h.state.Load(); state == offered || state == closed {
			return state
		}
		switch {
		case polls == pollsPerYield*yieldsBeforeSleep:
			h.sleep()
			polls = 0
		case polls%pollsPerYield == 0:
			runtime.Gosched()
		}
	}
}

func (h *helper) sleep() {
	h.asleep.Store(true)
	// A post just before the flag was set sent no wake-up: look once more.
	if h.state.Load() != idle && h.asleep.CompareAndSwap(true, false) {
		return
	}
	<-h.wake
}

// Span returns the rows [lo, hi) of part when n rows are cut into parts nearly
// equal ranges. Inner bounds are multiples of 64 rows, so that two parts do not
// write to one cache line of an aligned column or to one word of a bit set.
func Span(n, parts, part int) (lo, hi int) {
	const align = 64
	if parts == 1 {
		return 0, n // as in Parts
	}
	blocks := (n + align - 1) / align
	return min(n, blocks*part/parts*align), min(n, blocks*(part+1)/parts*align)
}

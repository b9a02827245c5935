package bt

// A flatOp is one entry of the flat engine's stream.
type flatOp struct {
	test  func(Agent) bool
	tick  func(Agent, bool) Status
	exits [4]flatExit // by the node's result
	// entry is where control really goes to enter this node: the first node of
	// its subtree that has something to do on the way down.
	entry, end int32
	count      int32 // the first of its counts in an agent's record
	counts     uint8
	kind       kind
	halt       func(Agent)
	step       *step
}

// A flatExit says what follows a node's result. Running nodes before to are
// halted. Then, if result is Fresh, control goes on at to. Otherwise result goes
// to the node on top of the stack or, if there is none, ends the tick.
type flatExit struct {
	to     int32
	result Status
}

func newFlat(p *plan) *flatEngine {
	e := &flatEngine{
		plan:    p,
		stream:  make([]flatOp, len(p.steps)),
		stack:   make([]flatFrame, 0, p.depth),
		perBits: len(p.steps)/64 + 1,
	}
	for i := len(p.steps) - 1; i >= 0; i-- {
		s := &p.steps[i]
		op := flatOp{
			test: s.condition.Test, tick: s.action.Tick, halt: s.action.Halt, step: s, kind: s.kind,
			entry: int32(i), end: int32(s.End), count: int32(e.perCount),
		}
		if s.kind == kindMap || s.kind == kindReactive || s.kind == kindSequence && !s.canRun {
			op.entry = e.stream[i+1].entry
		}
		if s.counts() {
			op.counts++
		}
		if s.kind == kindParallel {
			op.counts++ // for its failures
		}
		e.perCount += int(op.counts)
		e.stream[i] = op
	}
	for s := Success; s <= Running; s++ {
		e.stream[0].exits[s] = flatExit{to: e.stream[0].end, result: s}
	}
	for i := range p.steps {
		for _, child := range p.steps[i].children {
			for s := Success; s <= Running; s++ {
				e.stream[child].exits[s] = e.exit(&e.stream[i], &e.stream[child], s)
			}
		}
	}
	return e
}

// exit works out what follows when child returns s to parent.
func (e *flatEngine) exit(parent, child *flatOp, s Status) flatExit {
	switch {
	case parent.step.remembers():
		return flatExit{to: child.end, result: s}
	case parent.kind == kindMap:
		return parent.exits[parent.step.results[s]]
	case s == parent.step.goOn && child.end < parent.end:
		return flatExit{to: e.stream[child.end].entry}
	}
	return parent.exits[s]
}

func (e *flatEngine) grow(words int) {
	e.running = extend(e.running, 64*words*e.perBits)
	e.counts = extend(e.counts, 64*words*e.perCount)
}

func (e *flatEngine) write(a Agent, states []NodeState) {
	running := e.bitsOf(a)
	clear(running)
	running.set(int32(len(e.stream)))
	for i, state := range states {
		op := &e.stream[i]
		if state.Running && (op.kind == kindAction || op.step.remembers()) {
			running.set(int32(i))
		}
		if op.counts > 0 {
			e.countsOf(a, op)[0] = state.Count
		}
		if op.kind == kindParallel {
			e.countsOf(a, op)[1] = op.step.failures(states)
		}
	}
}

func (e *flatEngine) read(a Agent, states []NodeState) {
	running := e.bitsOf(a)
	live := running.next(0)
	for i := range int32(len(states)) {
		if live < i {
			live = running.next(i)
		}
		op := &e.stream[i]
		states[i] = NodeState{Running: live < op.end}
		if op.counts > 0 && (live == i || op.kind == kindMemory) {
			states[i].Count = e.countsOf(a, op)[0]
		}
	}
}

func (e *flatEngine) remove(a Agent) { e.halt(a, e.bitsOf(a).next(0), int32(len(e.stream))) }

func (e *flatEngine) stateBits() int { return 64*e.perBits + 32*e.perCount }

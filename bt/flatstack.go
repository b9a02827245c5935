package bt

// A flatFrame is what a node holds while it waits for the result of a child.
// How deep the stack is at each node is known in advance, so there is no pointer
// to its top.
type flatFrame struct {
	child      int32
	resumed    bool // the node was running before this tick
	childFresh bool
}

// push enters a node that will act again after its child, and returns where
// control goes. The node is noted as running at once, so that if its child turns
// out to be, there is no need to come back.
func (e *flatEngine) push(op *flatOp) *flatOp {
	resumed, child := e.live == op.index, op.first
	e.pass(op)
	e.running[op.word] |= op.bit
	switch {
	case op.kind == kindMemory:
		child = &e.stream[child.index+*e.count(op, 0)]
	case !resumed:
		for k := range int(op.counts) {
			*e.count(op, k) = 0
		}
	case op.kind == kindParallel:
		child = e.childToResume(op)
	}
	f := &e.stack[op.level]
	f.child, f.resumed, f.childFresh = child.index, resumed, e.live >= op.end
	return child.entry
}

// resume gives a child's result to the node that waits for it, which either
// goes down to a child again or ends its tick.
func (e *flatEngine) resume(op *flatOp, s Status) *flatExit {
	f := &e.stack[op.level]
	switch {
	case op.kind == kindParallel:
		s = e.afterBranch(f, op, s)
	case op.kind == kindMemory:
		s = e.afterStep(f, op, s)
	case op.kind == kindLoop:
		s = e.afterCycle(f, op, s)
	case s == Success: // of KeepRunningUntilFailure
		s = Running
	}
	if s == Fresh {
		f.childFresh = true
		return &e.stream[f.child].exits[Fresh]
	}
	e.note(op, s)
	return &op.exits[s&3]
}

// afterCycle, afterStep and afterBranch return the result of a loop, a
// SequenceWithMemory and a Parallel, or Fresh to have f.child ticked.

func (e *flatEngine) afterCycle(f *flatFrame, op *flatOp, s Status) Status {
	if s != op.goOn {
		return s
	}
	if op.step.goal > 0 {
		cycles := e.count(op, 0)
		if *cycles++; *cycles == op.step.goal {
			return s
		}
	}
	return f.yieldIfFresh()
}

func (e *flatEngine) afterStep(f *flatFrame, op *flatOp, s Status) Status {
	if s != Success {
		return s
	}
	cursor := e.count(op, 0) // from the first child, in entries of the stream
	if f.child = e.stream[f.child].end; f.child == op.end {
		*cursor = 0
		return Success
	}
	*cursor = f.child - op.first.index
	return f.yieldIfFresh()
}

func (f *flatFrame) yieldIfFresh() Status {
	if f.childFresh {
		return Running
	}
	return Fresh
}

func (e *flatEngine) afterBranch(f *flatFrame, op *flatOp, s Status) Status {
	if s != Running {
		*e.count(op, int(s-Success))++
	}
	if s = op.step.parallelResult(*e.count(op, 0), *e.count(op, 1)); s != Running {
		e.pass(op) // live goes back, so that the exit halts the children
		return s
	}
	switch f.child = e.stream[f.child].end; {
	case f.child == op.end || f.resumed && e.live >= op.end:
		return Running
	case f.resumed: // those between finished on an earlier tick
		f.child = e.childToResume(op).index
	}
	return Fresh
}

package bt

// The flat engine runs the pre-order stream like a program, with no recursion.
// Each entry knows where control goes after each result, so most inner nodes are
// never visited: a failed condition jumps straight to the next branch.
//
//	index    0          1          2       3       4
//	stream   Reactive-  Reactive-  Hurt?   Flee    Patrol
//	         Fallback   Sequence     └──failure──────^
//	agent    .          .          .       .       1        a bit per node
//
// A subtree is a range of indexes. It is running if a bit in its range is set,
// and a jump halts whatever it passes over. Only the nodes that act again after
// a child (loops, Parallel, SequenceWithMemory) go on the explicit stack.
//
// It costs a bit for each node and 4 bytes for each count, with no pointers, and
// still a mispredicted branch wherever an agent parts from the one before.
// Choose it for a few agents, or to tick them one by one.

import "math/bits"

// A flatFrame is a node that waits for the result of a child.
type flatFrame struct {
	node, child int32
	resumed     bool // the node was running before this tick
	childFresh  bool
}

type flatEngine struct {
	plan    *plan
	stream  []flatOp
	stack   []flatFrame
	running []uint64 // perBits words for each agent
	counts  []int32  // perCount for each agent

	perBits, perCount int
}

// flatBits has a bit for each running action, and for each running node of the
// kinds that use the stack. One more, after the last node, is always set.
type flatBits []uint64

// next returns the first set bit at or after i.
func (b flatBits) next(i int32) int32 {
	word := b[i>>6] >> (i & 63)
	for word == 0 {
		i = (i | 63) + 1
		word = b[i>>6]
	}
	return i + int32(bits.TrailingZeros64(word))
}

func (b flatBits) set(i int32)   { b[i>>6] |= 1 << (i & 63) }
func (b flatBits) unset(i int32) { b[i>>6] &^= 1 << (i & 63) }

func (e *flatEngine) bitsOf(a Agent) flatBits { return e.running[int(a)*e.perBits:][:e.perBits] }

func (e *flatEngine) countsOf(a Agent, op *flatOp) []int32 {
	return e.counts[int(a)*e.perCount+int(op.count):]
}

func (e *flatEngine) tickAll(present column, results *statuses) { tickEach(e, present, results) }

// tick walks the stream once. Throughout, live is the first node that was left
// running by the last tick and has been neither ticked nor halted in this one.
func (e *flatEngine) tick(a Agent) Status {
	stream, running := e.stream, e.bitsOf(a)
	live := running.next(0)
	for pc := stream[0].entry; ; {
		op := &stream[pc]
		var exit flatExit
		switch {
		case op.test != nil:
			if exit = op.exits[Failure]; op.test(a) {
				exit = op.exits[Success]
			}
		case op.tick != nil:
			fresh := live != pc
			if !fresh {
				running.unset(pc)
				live = running.next(pc)
			}
			s := op.step.checked(op.tick(a, fresh))
			running[pc>>6] |= uint64(s&(s>>1)) << (pc & 63) // if Running
			exit = op.exits[s&3]
		case op.kind == kindSequence:
			pc = stream[e.childToResume(pc, live)].entry
			continue
		case op.kind == kindConstant:
			exit = op.exits[op.step.goOn]
		default:
			pc, live = e.push(a, pc, live)
			continue
		}
		for {
			if live < exit.to {
				live = e.halt(a, live, exit.to)
			}
			if exit.result == Fresh {
				break
			}
			if len(e.stack) == 0 {
				return exit.result
			}
			exit, live = e.resume(a, exit.result, live)
		}
		pc = exit.to
	}
}

// childToResume returns the child of node that holds live, or else the first.
func (e *flatEngine) childToResume(node, live int32) int32 {
	child := node + 1
	if live < e.stream[node].end {
		for e.stream[child].end <= live {
			child = e.stream[child].end
		}
	}
	return child
}

// halt halts the running nodes from live up to end, and returns the next one.
// Their counts stay as they are, since a fresh node clears its own.
func (e *flatEngine) halt(a Agent, live, end int32) int32 {
	for running := e.bitsOf(a); live < end; live = running.next(live) {
		running.unset(live)
		if halt := e.stream[live].halt; halt != nil {
			halt(a)
		}
	}
	return live
}

// push enters a node that will act again after its child, and picks that child.
func (e *flatEngine) push(a Agent, node, live int32) (pc, newLive int32) {
	op, running := &e.stream[node], e.bitsOf(a)
	resumed := live == node
	if resumed {
		running.unset(node)
		live = running.next(node)
	}
	child := node + 1
	switch {
	case op.kind == kindMemory:
		child = int32(op.step.children[e.countsOf(a, op)[0]])
	case !resumed:
		clear(e.countsOf(a, op)[:op.counts])
	case op.kind == kindParallel:
		child = e.childToResume(node, live)
	}
	e.stack = append(e.stack, flatFrame{node: node, child: child, resumed: resumed, childFresh: live >= op.end})
	return e.stream[child].entry, live
}

// resume gives a child's result to the node on top of the stack, which either
// goes down to a child again or ends its tick.
func (e *flatEngine) resume(a Agent, s Status, live int32) (exit flatExit, newLive int32) {
	f := &e.stack[len(e.stack)-1]
	op := &e.stream[f.node]
	counts := e.countsOf(a, op)
	switch op.kind {
	case kindKeep:
		if s == Success {
			s = Running
		}
	case kindLoop:
		s = f.afterCycle(op, counts, s)
	case kindMemory:
		s = f.afterStep(op, counts, s)
	default:
		if s = e.afterBranch(f, counts, s, live); s == Success || s == Failure {
			live = e.bitsOf(a).next(f.node) // the exit then halts the children
		}
	}
	if s == Fresh {
		f.childFresh = true
		return flatExit{to: e.stream[f.child].entry}, live
	}
	if s == Running {
		e.bitsOf(a).set(f.node)
	}
	e.stack = e.stack[:len(e.stack)-1]
	return op.exits[s], live
}

// afterCycle, afterStep and afterBranch return the result of a loop, a
// SequenceWithMemory and a Parallel, or Fresh to have f.child ticked.

func (f *flatFrame) afterCycle(op *flatOp, counts []int32, s Status) Status {
	if s != op.step.goOn {
		return s
	}
	if op.step.goal > 0 {
		if counts[0]++; counts[0] == op.step.goal {
			return s
		}
	}
	return f.yieldIfFresh()
}

func (f *flatFrame) afterStep(op *flatOp, counts []int32, s Status) Status {
	if s != Success {
		return s
	}
	if counts[0]++; int(counts[0]) == len(op.step.children) {
		counts[0] = 0
		return Success
	}
	f.child = int32(op.step.children[counts[0]])
	return f.yieldIfFresh()
}

func (f *flatFrame) yieldIfFresh() Status {
	if f.childFresh {
		return Running
	}
	return Fresh
}

func (e *flatEngine) afterBranch(f *flatFrame, tally []int32, s Status, live int32) Status {
	op := &e.stream[f.node]
	if s != Running {
		tally[s-Success]++
	}
	if s = op.step.parallelResult(tally[0], tally[1]); s != Running {
		return s
	}
	f.child = e.stream[f.child].end
	for f.resumed && f.child < op.end && e.stream[f.child].end <= live {
		f.child = e.stream[f.child].end // it finished on an earlier tick
	}
	if f.child == op.end {
		return Running
	}
	return Fresh
}

package rewrite

import "example.com/dodbench/internal/instrument/cachesim/model"

// A block is an open block, loop or if.
type block struct {
	// skipped is what was pending before an if, and so still is on the path that
	// skips its body. Most bodies are a jump or a panic, and then the run goes on
	// after the if as though it were not there.
	skipped pending
	reached bool // a branch leads to its end
}

func (f *function) depth() uint32 { return uint32(len(f.blocks)) }

func (f *function) leaveRun() {
	f.commit()
	f.operands = f.operands[:0]
}

// control translates the control instruction at index i.
func (f *function) control(i int) {
	in := f.code[i]
	if in.op != opNop {
		f.operands = f.operands[:0]
	}
	switch in.op {
	case opBlock:
		f.blocks = append(f.blocks, block{})
	case opLoop:
		f.commit()
		f.blocks = append(f.blocks, block{})
		f.out.bytes(in.code...)
		f.add(f.limit, 1)
		f.check(InBody)
		return
	case opIf:
		if !f.isCheck(i) {
			f.recordOperand(model.Branch, 0)
		}
		f.blocks = append(f.blocks, block{skipped: f.pending})
	case opElse, opEnd:
		f.end(in.op)
	case opBrIf:
		if !in.plumbing {
			f.recordOperand(model.Branch, 0)
		}
		f.branchTo(in.arg)
	case opBr:
		f.branchTo(in.arg)
		f.dead = true
	case opBrTable, opUnreachable: // Go has tables only in a dispatch
		f.commit()
		f.dead = true
	case opReturn:
		f.commit()
		f.out.op(opBr, f.depth())
		f.dead = true
		return
	case opCallIndirect:
		f.recordOperand(model.Call, 0)
		f.commit()
	case opCall:
		f.call(in.arg)
		return
	}
	f.out.bytes(in.code...)
}

func (f *function) branchTo(label uint32) {
	f.commit()
	if label < f.depth() {
		f.blocks[f.depth()-1-label].reached = true
	}
}

func (f *function) call(callee uint32) {
	f.commit()
	if callee < f.imports {
		f.callDrain(Elsewhere) // the clock must not depend on when the log was last full
	}
	f.out.op(opCall, f.shifted(callee))
	f.dead = f.dead || f.failures[callee] == unwinds
}

// end prepares for an else or an end, where paths meet.
func (f *function) end(op byte) {
	dead := f.dead
	if f.dead = false; dead {
		f.out.bytes(opUnreachable)
		f.pending = pending{}
	}
	f.commit()
	if len(f.blocks) == 0 {
		return // the function's own
	}
	b := &f.blocks[len(f.blocks)-1]
	f.pending, b.skipped = b.skipped, pending{}
	if op == opElse {
		return
	}
	if (!dead || b.reached) && f.pending != (pending{}) {
		f.out.bytes(opElse)
		f.commit()
	}
	f.blocks = f.blocks[:len(f.blocks)-1]
	f.dispatch.open = min(f.dispatch.open, f.depth())
}

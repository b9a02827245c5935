package rewrite

import "fmt"

// An origin is what is known about an operand.
type origin uint8

const (
	unknown origin = iota
	constant
	// frame is a fixed offset from the stack pointer or the goroutine. Such
	// accesses stand for native registers and stack checks, and are not logged.
	frame
)

func (f *function) push(o origin) { f.operands = append(f.operands, o) }

func (f *function) pop() origin {
	if len(f.operands) == 0 {
		return unknown
	}
	o := f.operands[len(f.operands)-1]
	f.operands = f.operands[:len(f.operands)-1]
	return o
}

// translate copies the instructions, and adds the logging.
func (f *function) translate() {
	f.out = make(writer, 0, 2*len(f.in.data))
	for f.in.more() {
		if f.shortcut() {
			continue
		}
		start := f.in.data
		op := f.in.byte()
		switch {
		case op == opCall:
			f.leaveRun()
			f.out.op(opCall, f.shifted(f.in.uint()))
			continue
		case op == opReturn:
			f.leaveRun()
			f.out.op(opBr, f.depth)
			continue
		case op <= opCallIndirect:
			f.control(op)
		case op >= opFirstLoad && op <= opLastStore:
			f.access(op)
		case op == opPrefix:
			f.prefixed(f.in.uint())
		case numericOperands[op] > 0:
			f.numeric(op)
		default:
			f.variable(op)
		}
		f.out.bytes(start[:len(start)-len(f.in.data)]...)
		if op == opLoop {
			f.add(f.limit, 1)
			f.check()
		}
	}
}

func (f *function) leaveRun() {
	f.commit()
	f.operands = f.operands[:0]
}

func (f *function) control(op byte) {
	switch op {
	case opNop:
		return
	case opUnreachable, opElse:
	case opBlock, opLoop, opIf:
		f.in.uint()
		f.depth++
	case opEnd:
		f.depth--
		f.dispatch.open = min(f.dispatch.open, f.depth)
	case opBr, opBrIf:
		f.in.uint()
	case opBrTable:
		for range f.in.count() + 1 {
			f.in.uint()
		}
	case opCallIndirect:
		f.in.uint()
		f.in.uint()
	default:
		f.unknownOpcode(op)
	}
	f.leaveRun()
}

func (f *function) access(op byte) {
	f.in.uint() // alignment
	size, offset := accessSize[op-opFirstLoad], int64(f.in.uint())
	if op < opFirstStore {
		if f.pop() != frame {
			f.out.op(opLocalTee, f.addrLocal())
			f.record(f.addrLocal(), size, offset)
		}
		f.push(unknown)
		return
	}
	f.pop()
	if f.pop() != frame {
		value := f.valueLocal(storedType[op-opFirstStore])
		f.out.op(opLocalSet, value)
		f.out.op(opLocalTee, f.addrLocal())
		f.record(f.addrLocal(), size, offset)
		f.out.op(opLocalGet, value)
	}
}

func (f *function) prefixed(op uint32) {
	switch {
	case op <= opLastTruncSat:
		f.pop()
		f.push(unknown)
	case op == opMemoryCopy || op == opMemoryFill:
		size, source, dest := f.valueLocal(typeI32), f.sourceLocal(), f.addrLocal()
		f.out.op(opLocalSet, size)
		f.out.op(opLocalSet, source)
		f.out.op(opLocalTee, dest)
		if op == opMemoryCopy {
			f.in.uint()
			f.recordRange(source, size)
		}
		f.in.uint()
		f.recordRange(dest, size)
		f.out.op(opLocalGet, source)
		f.out.op(opLocalGet, size)
		f.operands = f.operands[:0]
	default:
		f.in.fail(fmt.Errorf("unknown opcode %#x %#x", opPrefix, op))
	}
}

func (f *function) numeric(op byte) {
	result := unknown
	switch op {
	case opI32WrapI64, opI64ExtendU:
		result = f.pop()
	case opI32Add, opI32Sub, opI64Add:
		if right, left := f.pop(), f.pop(); left == frame && right == constant {
			result = frame
		}
	default:
		for range numericOperands[op] {
			f.pop()
		}
	}
	f.push(result)
}

// variable handles constants, locals, globals and the size of memory.
func (f *function) variable(op byte) {
	result := unknown
	switch op {
	case opDrop:
		f.pop()
		return
	case opLocalSet, opGlobalSet:
		f.in.uint()
		f.pop()
		return
	case opLocalTee, opMemoryGrow:
		f.in.uint()
		f.pop()
	case opLocalGet:
		if f.in.uint() == localSP && f.hasLocalSP {
			result = frame
		}
	case opGlobalGet:
		if g := f.in.uint(); g == globalSP || g == globalG {
			result = frame
		}
	case opMemorySize:
		f.in.uint()
	case opI32Const, opI64Const:
		f.in.uint()
		result = constant
	case opF32Const:
		f.in.take(4)
	case opF64Const:
		f.in.take(8)
	default:
		f.unknownOpcode(op)
	}
	f.push(result)
}

func (f *function) unknownOpcode(op byte) { f.in.fail(fmt.Errorf("unknown opcode %#x", op)) }

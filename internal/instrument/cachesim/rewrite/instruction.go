package rewrite

import "example.com/dodbench/internal/instrument/cachesim/model"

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
	for i := 0; i < len(f.code); i++ {
		in := f.code[i]
		if in.op == opI32Const && f.shortcut(f.code[i:]) {
			i += 2
			continue
		}
		if !in.plumbing {
			f.instructions++
		}
		if mark := in.landmark(); mark != 0 {
			f.landmarks = append(f.landmarks, mark)
		}
		switch {
		case in.op <= opCallIndirect:
			f.control(i)
			continue
		case numericOperands[in.op] > 0:
			f.numeric(in.op)
		case in.op >= opFirstLoad && in.op <= opLastStore:
			f.access(in)
		case in.op == opPrefix:
			f.prefixed(in.arg)
		default:
			f.variable(in)
		}
		f.out.bytes(in.code...)
	}
}

func (f *function) access(in instruction) {
	size := model.Kind(accessSize[in.op-opFirstLoad])
	if in.op < opFirstStore {
		if f.pop() != frame {
			f.recordOperand(size, in.arg)
		}
		f.push(unknown)
		return
	}
	f.pop()
	if f.pop() != frame {
		value := f.valueLocal(storedType[in.op-opFirstStore])
		f.out.op(opLocalSet, value)
		f.recordOperand(size, in.arg)
		f.out.op(opLocalGet, value)
	}
}

func (f *function) prefixed(op uint32) {
	if op <= opLastTruncSat {
		f.pop()
		f.push(unknown)
		return
	}
	size, source := f.valueLocal(typeI32), f.sourceLocal()
	f.out.op(opLocalSet, size)
	f.out.op(opLocalSet, source)
	f.record(model.Length, size, 0)
	if op == opMemoryCopy {
		f.record(model.Range, source, 0)
	}
	f.recordOperand(model.Range, 0)
	f.out.op(opLocalGet, source)
	f.out.op(opLocalGet, size)
	f.operands = f.operands[:0]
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
func (f *function) variable(in instruction) {
	result := unknown
	switch in.op {
	case opDrop, opLocalSet, opGlobalSet:
		f.pop()
		return
	case opLocalTee, opMemoryGrow:
		f.pop()
	case opLocalGet:
		if in.arg == localSP && f.hasLocalSP {
			result = frame
		}
	case opGlobalGet:
		if in.arg == globalSP || in.arg == globalG {
			result = frame
		}
	case opI32Const, opI64Const:
		result = constant
	}
	f.push(result)
}

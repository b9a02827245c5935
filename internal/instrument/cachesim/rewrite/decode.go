package rewrite

import "fmt"

// An instruction is one decoded instruction of a function.
type instruction struct {
	code []byte // as it was encoded
	// arg is the first immediate; for a load or store the offset, and for
	// opPrefix the opcode that follows.
	arg uint32
	op  byte
	// plumbing marks what only imitates a program counter or switches
	// goroutines. It is not counted as an instruction or as a branch.
	plumbing bool
}

// decode appends the instructions of a function body to code.
func decode(r *reader, code []instruction) []instruction {
	for r.more() {
		start := r.data
		in := instruction{op: r.byte()}
		switch op := in.op; {
		case numericOperands[op] > 0, op <= opNop, op == opElse, op == opEnd, op == opReturn, op == opDrop:
		case op >= opLocalGet && op <= opGlobalSet, op >= opMemorySize && op <= opI64Const,
			op >= opBlock && op <= opIf, op == opBr, op == opBrIf, op == opCall:
			in.arg = r.uint()
		case op >= opFirstLoad && op <= opLastStore:
			r.uint() // alignment
			in.arg = r.uint()
		case op == opCallIndirect:
			r.uint()
			r.uint()
		case op == opBrTable:
			for range r.count() + 1 {
				r.uint()
			}
		case op == opF32Const:
			r.take(4)
		case op == opF64Const:
			r.take(8)
		case op == opPrefix:
			in.arg = decodePrefixed(r)
		default:
			r.fail(fmt.Errorf("unknown opcode %#x", op))
		}
		in.code = start[:len(start)-len(r.data)]
		code = append(code, in)
	}
	return code
}

func decodePrefixed(r *reader) uint32 {
	op := r.uint()
	switch {
	case op == opMemoryCopy:
		r.take(2)
	case op == opMemoryFill:
		r.take(1)
	case op > opLastTruncSat:
		r.fail(fmt.Errorf("unknown opcode %#x %#x", opPrefix, op))
	}
	return op
}

// A Landmark is a class of instruction that can be a site. The sequence of them
// in a function pairs it with the compiler's listing.
type Landmark byte

// The landmarks.
const (
	Load Landmark = 1 + iota
	Store
	Bulk
	Conditional
	IndirectCall
)

// landmark returns 0 for an instruction that is none.
func (in instruction) landmark() Landmark {
	switch {
	case in.op >= opFirstLoad && in.op < opFirstStore:
		return Load
	case in.op >= opFirstStore && in.op <= opLastStore:
		return Store
	case in.op == opPrefix && in.arg > opLastTruncSat:
		return Bulk
	case in.op == opIf || in.op == opBrIf:
		return Conditional
	case in.op == opCallIndirect:
		return IndirectCall
	}
	return 0
}

func (in instruction) is(op byte, arg uint32) bool { return in.op == op && in.arg == arg }

// markPlumbing also marks the instructions that only give structure.
func markPlumbing(code []instruction) {
	afterCall := false
	for i := range code {
		in := &code[i]
		switch {
		case in.op == opNop, in.op == opBlock, in.op == opLoop, in.op == opElse, in.op == opEnd:
			in.plumbing = true
		case in.op == opBrIf:
			in.plumbing = afterCall // leaves the function to switch goroutines
		case i > 0 && in.op == opBrTable,
			i > 0 && in.is(opLocalSet, localSP) && code[i-1].is(opGlobalGet, globalSP):
			in.plumbing, code[i-1].plumbing = true, true
			continue
		case in.is(opGlobalGet, globalSP):
			continue
		case isJump(code[i:]):
			in.plumbing, code[i+1].plumbing = true, true
		}
		afterCall = in.op == opCall || in.op == opCallIndirect
	}
}

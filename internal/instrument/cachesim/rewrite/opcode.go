package rewrite

// Value and block types.
const (
	typeI32  = 0x7f
	typeI64  = 0x7e
	typeF32  = 0x7d
	typeF64  = 0x7c
	typeVoid = 0x40
	typeFunc = 0x60
)

// The opcodes that the rewriter treats specially or writes.
const (
	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opElse         = 0x05
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1a
	opSelect       = 0x1b
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opLocalTee     = 0x22
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opFirstLoad    = 0x28
	opFirstStore   = 0x36
	opI64Store     = 0x37
	opLastStore    = 0x3e
	opMemorySize   = 0x3f
	opMemoryGrow   = 0x40
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI32Eqz       = 0x45
	opI32LtU       = 0x49
	opI32Add       = 0x6a
	opI32Sub       = 0x6b
	opI32And       = 0x71
	opI64Add       = 0x7c
	opI32WrapI64   = 0xa7
	opI64ExtendU   = 0xad
	opPrefix       = 0xfc

	// These follow opPrefix.
	opLastTruncSat = 7
	opMemoryCopy   = 10
	opMemoryFill   = 11
)

// accessSize is the width in bytes of each load and store, from opFirstLoad on.
var accessSize = [...]int64{
	4, 8, 4, 8, 1, 1, 2, 2, 1, 1, 2, 2, 4, 4, // loads
	4, 8, 4, 8, 1, 2, 1, 2, 4, // stores
}

// storedType is the operand type of each store, from opFirstStore on.
var storedType = [...]byte{typeI32, typeI64, typeF32, typeF64, typeI32, typeI32, typeI64, typeI64, typeI64}

// numericOperands gives the operand count of the instructions that have no
// immediate and one result, and 0 for all others.
var numericOperands = func() (table [256]int) {
	for _, r := range []struct{ first, last, operands int }{
		{opSelect, opSelect, 3},
		{0x45, 0x45, 1}, {0x46, 0x4f, 2}, // i32 comparisons
		{0x50, 0x50, 1}, {0x51, 0x66, 2}, // i64 and float comparisons
		{0x67, 0x69, 1}, {0x6a, 0x78, 2}, // i32 arithmetic
		{0x79, 0x7b, 1}, {0x7c, 0x8a, 2}, // i64
		{0x8b, 0x91, 1}, {0x92, 0x98, 2}, // f32
		{0x99, 0x9f, 1}, {0xa0, 0xa6, 2}, // f64
		{0xa7, 0xc4, 1}, // conversions
	} {
		for op := r.first; op <= r.last; op++ {
			table[op] = r.operands
		}
	}
	return table
}()

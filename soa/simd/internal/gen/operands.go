package main

import (
	"log"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Predicates of VCMPPS. Like Go's operators, they are false for a NaN.
const (
	less        = operand.U8(0x11)
	lessOrEqual = operand.U8(0x12)
)

// address returns where a parameter or a field is in memory.
func address(c gotypes.Component) operand.Mem {
	basic, err := c.Resolve()
	if err != nil {
		log.Fatal(err)
	}
	return basic.Addr
}

// column returns element row of a slice whose elements are size bytes.
func column(slice gotypes.Component, row reg.Register, size uint8) operand.Mem {
	return operand.Mem{Base: b.Load(slice.Base(), b.GP64()), Index: row, Scale: size}
}

// splat returns a register with a 32-bit value in all eight lanes.
func splat(value gotypes.Component) reg.VecVirtual { return avx2.splat(value) }

// lanes returns a constant of 32-bit lanes.
func lanes(name string, values ...uint32) operand.Mem {
	data := b.GLOBL(name, b.RODATA|b.NOPTR)
	for i, v := range values {
		b.DATA(4*i, operand.U32(v))
	}
	return data
}

// forRows repeats body and advances row by step until it reaches the parameter
// hi. The caller of the kernel ensures that there is a first round.
func forRows(row reg.Register, step uint8, body func()) {
	b.Label("loop")
	body()
	nextRows(row, step)
	b.JL(operand.LabelRef("loop"))
}

// alignLoop starts the next instruction on a cache line, so that the speed of a short
// loop does not depend on what the linker put before it.
func alignLoop() {
	b.Instruction(&ir.Instruction{Opcode: "PCALIGN", Operands: []operand.Op{operand.U8(64)}})
}

// nextRows advances row by step, and compares it with the parameter hi.
func nextRows(row reg.Register, step uint8) {
	b.ADDQ(operand.U8(step), row)
	b.CMPQ(row, address(b.Param("hi")))
}

// prefetch asks for what lies some cache lines beyond each element.
func prefetch(lines int, elements ...operand.Mem) {
	for _, element := range elements {
		b.PREFETCHT0(element.Offset(64 * lines))
	}
}

package main

import (
	"sync"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// leftPackTable has, for each 8-bit mask, the numbers of its set bits in eight bytes.
var leftPackTable = sync.OnceValue(func() operand.Mem {
	table := b.GLOBL("leftPack", b.RODATA|b.NOPTR)
	for mask := range 256 {
		var order uint64
		for lane := 7; lane >= 0; lane-- {
			if mask>>lane&1 == 1 {
				order = order<<8 | uint64(lane)
			}
		}
		b.DATA(8*mask, operand.U64(order))
	}
	return table
})

// leftPacker returns a function that emits the heart of a filter. From a mask of
// the lanes to keep it gives their count, and the order with which VPERMD moves
// them to the front.
func leftPacker() func(keep reg.VecVirtual) (order reg.VecVirtual, count reg.GPVirtual) {
	table := b.GP64()
	b.LEAQ(leftPackTable(), table)
	return func(keep reg.VecVirtual) (reg.VecVirtual, reg.GPVirtual) {
		order, bits := b.YMM(), b.GP64()
		b.VMOVMSKPS(keep, bits.As32())
		b.VPMOVZXBD(operand.Mem{Base: table, Index: bits, Scale: 8}, order)
		b.POPCNTL(bits.As32(), bits.As32())
		return order, bits
	}
}

// atRow returns another element of the same column.
func atRow(element operand.Mem, row reg.Register) operand.Mem {
	return element.Idx(row, element.Scale)
}

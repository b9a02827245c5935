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

// A comparison emits a vector compare into its argument: a vector or, with AVX-512, a mask register.
type comparison func(keep operand.Op)

// leftPacker returns a function that emits the heart of a filter. From the lanes
// that a comparison keeps it gives their count, and a function that moves them to
// the front of a vector.
func (w width) leftPacker() func(comparison) (pack func(reg.VecVirtual), count reg.GPVirtual) {
	if w == avx512 {
		return func(compare comparison) (func(reg.VecVirtual), reg.GPVirtual) {
			keep, bits := b.K(), b.GP64()
			compare(keep)
			b.KMOVW(keep, bits.As32())
			b.POPCNTL(bits.As32(), bits.As32())
			// In a register, because compressing straight to memory is slow on Zen 4.
			return func(v reg.VecVirtual) { b.VCOMPRESSPS(v, keep, v) }, bits
		}
	}
	table := b.GP64()
	b.LEAQ(leftPackTable(), table)
	return func(compare comparison) (func(reg.VecVirtual), reg.GPVirtual) {
		order, bits := b.YMM(), b.GP64()
		compare(order)
		b.VMOVMSKPS(order, bits.As32())
		b.VPMOVZXBD(operand.Mem{Base: table, Index: bits, Scale: 8}, order)
		b.POPCNTL(bits.As32(), bits.As32())
		return func(v reg.VecVirtual) { b.VPERMD(v, order, v) }, bits
	}
}

// atRow returns another element of the same column.
func atRow(element operand.Mem, row reg.Register) operand.Mem {
	return element.Idx(row, element.Scale)
}

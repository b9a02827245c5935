package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// hierarchy is Hierarchy.composeGo, one matrix at a time: two of its rows in a
// whole register, and the third in half of one.
func hierarchy() {
	h := b.Dereference(b.Param("h"))
	row := b.Load(b.Param("lo"), b.GP64())
	parents := column(h.Field("Parent"), row, 4)
	locals, worlds := b.Load(h.Field("Local").Base(), b.GP64()), b.Load(h.Field("World").Base(), b.GP64())
	var origin [3]operand.Mem
	for axis := range 3 {
		origin[axis] = column(h.Field("Origin").Index(axis), row, 4)
	}
	offsetOf := func(row reg.Register) reg.Register { // 48 bytes each
		offset := b.GP64()
		b.LEAQ(operand.Mem{Base: row, Index: row, Scale: 2}, offset)
		b.SHLQ(operand.U8(4), offset)
		return offset
	}

	forRows(row, 1, func() {
		parentRow := b.GP64()
		b.MOVL(parents, parentRow.As32())
		b.CMPQ(parentRow, row)
		b.JAE(operand.LabelRef("done"))
		own := offsetOf(row)
		local, world := operand.Mem{Base: locals, Index: own, Scale: 1}, operand.Mem{Base: worlds, Index: own, Scale: 1}
		parent := operand.Mem{Base: worlds, Index: offsetOf(parentRow), Scale: 1}

		var localRows [3]reg.VecVirtual
		for i := range localRows {
			localRows[i] = b.YMM()
			b.VBROADCASTF128(local.Offset(16*i), localRows[i])
		}
		// product computes the rows that start at offset, as many as width gives room for.
		product := func(offset int, width func(reg.Vec) reg.Register) reg.VecVirtual {
			result := b.YMM()
			p, sum, term := width(b.YMM()), width(result), width(b.YMM())
			b.VMOVUPS(parent.Offset(offset), p)
			b.VPERMILPS(operand.U8(0), p, sum)
			b.VMULPS(width(localRows[0]), sum, sum)
			for i := 1; i < 3; i++ {
				b.VPERMILPS(operand.U8(0x55*i), p, term)
				b.VMULPS(width(localRows[i]), term, term)
				b.VADDPS(term, sum, sum)
			}
			b.Comment("Only the last column takes the parent's origin.")
			b.VADDPS(p, sum, term)
			b.VBLENDPS(operand.U8(0x88), term, sum, sum)
			b.VMOVUPS(sum, world.Offset(offset))
			return result
		}
		xy, z, y := product(0, reg.Vec.AsY), product(32, reg.Vec.AsX), b.XMM()
		b.VEXTRACTF128(operand.U8(1), xy, y)
		for axis, v := range []reg.Register{xy.AsX(), y, z.AsX()} {
			b.VEXTRACTPS(operand.U8(3), v, origin[axis])
		}
	})
	b.Label("done")
	b.Store(row, b.ReturnIndex(0))
}

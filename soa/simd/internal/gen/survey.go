package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// repel is repelGo for eight points at a time.
func repel() {
	strength, softening, sumX, sumY := splat(b.Param("strength")), splat(b.Param("softening")), b.YMM(), b.YMM()
	b.VPXOR(sumX, sumX, sumX)
	b.VPXOR(sumY, sumY, sumY)
	forOffsets(surveyRow(), func(dx, dy, weight reg.VecVirtual) {
		b.VADDPS(softening, weight, weight)
		b.VDIVPS(weight, strength, weight)
		for _, axis := range [][2]reg.VecVirtual{{dx, sumX}, {dy, sumY}} {
			push, sum := axis[0], axis[1]
			b.VMULPS(weight, push, push)
			b.VCVTTPS2DQ(push, push)
			b.VPADDD(push, sum, sum)
		}
	})
	for i, sum := range []reg.VecVirtual{sumX, sumY} {
		foldLanes(sum, b.VPADDD)
		returnLane(sum, i)
	}
}

// nearest is nearestGo for eight points at a time. Each lane keeps its own best.
// An id that is out of the running becomes all ones, which loses every minimum.
func nearest() {
	least, best, row := b.YMM(), b.YMM(), surveyRow()
	b.VPCMPEQD(best, best, best)
	b.VPSRLD(operand.U8(24), best, least)
	b.VPSLLD(operand.U8(23), least, least) // infinity
	ids := operand.Mem{Base: b.Load(b.Param("ids"), b.GP64()), Index: row, Scale: 4}
	forOffsets(row, func(_, _, distance2 reg.VecVirtual) {
		nearer, farther := b.YMM(), b.YMM()
		b.VCMPPS(less, least, distance2, nearer)
		b.VCMPPS(less, distance2, least, farther)
		b.VMINPS(distance2, least, least)
		b.VPOR(nearer, best, best)
		b.VPOR(ids, farther, farther)
		b.VPMINUD(farther, best, best)
	})
	overall := b.YMM()
	b.VMOVAPS(least, overall)
	foldLanes(overall, b.VMINPS)
	b.VCMPPS(less, least, overall, least)
	b.VPOR(least, best, best)
	foldLanes(best, b.VPMINUD)
	returnLane(best, 0)
	b.VMOVSS(overall.AsX(), address(b.ReturnIndex(1)))
}

// returnLane makes the first lane of v the kernel's ith result, an integer.
func returnLane(v reg.VecVirtual, i int) {
	lane := b.GP32()
	b.VMOVD(v.AsX(), lane)
	b.Store(lane, b.ReturnIndex(i))
}

func surveyRow() reg.GPVirtual {
	row := b.GP64()
	b.XORQ(row, row)
	return row
}

// forOffsets gives body the offsets from eight points to (atX, atY), and their
// squared lengths.
func forOffsets(row reg.Register, body func(dx, dy, distance2 reg.VecVirtual)) {
	atX, atY := splat(b.Param("atX")), splat(b.Param("atY"))
	x, y := b.Load(b.Param("x"), b.GP64()), b.Load(b.Param("y"), b.GP64())
	forRows(row, 8, func() {
		dx, dy, distance2, square := b.YMM(), b.YMM(), b.YMM(), b.YMM()
		b.VSUBPS(operand.Mem{Base: x, Index: row, Scale: 4}, atX, dx)
		b.VSUBPS(operand.Mem{Base: y, Index: row, Scale: 4}, atY, dy)
		b.VMULPS(dx, dx, distance2)
		b.VMULPS(dy, dy, square)
		b.VADDPS(square, distance2, distance2)
		body(dx, dy, distance2)
	})
}

// foldLanes combines the eight lanes of v, and leaves the result in all of them.
func foldLanes(v reg.VecVirtual, combine func(...operand.Op)) {
	other := b.YMM()
	b.VPERM2I128(operand.U8(1), v, v, other)
	combine(other, v, v)
	for _, order := range []operand.U8{0b01_00_11_10, 0b10_11_00_01} {
		b.VPSHUFD(order, v, other)
		combine(other, v, v)
	}
}

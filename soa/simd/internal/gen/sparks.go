package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// sparks is Sparks.stepGo for eight particles at a time. A store reaches no
// further than the rows that were just loaded, so it can pack in place.
func sparks() {
	s := b.Dereference(b.Param("s"))
	drag, fall, seconds := splat(s.Field("Drag")), splat(s.Field("Fall")), splat(s.Field("Seconds"))
	zero, minusOne := b.YMM(), b.YMM()
	b.VPXOR(zero, zero, zero)
	b.VPCMPEQD(zero, zero, minusOne)

	row, end := b.Load(b.Param("lo"), b.GP64()), b.Load(b.Param("lo"), b.GP64())
	lives, ids := column(s.Field("Life"), row, 4), column(s.Field("ID"), row, 4)
	var pos, vel [3]operand.Mem
	for axis := range 3 {
		pos[axis], vel[axis] = column(s.Field("Pos").Index(axis), row, 4), column(s.Field("Vel").Index(axis), row, 4)
	}
	pack := leftPacker()

	forRows(row, 8, func() {
		life, alive, id := b.YMM(), b.YMM(), b.YMM()
		b.Comment("Age, and find the order that packs the living.")
		b.VPADDD(lives, minusOne, life)
		b.VMOVDQU(ids, id)
		b.VPCMPGTD(zero, life, alive)
		order, count := pack(alive)

		values, columns := []reg.VecVirtual{life, id}, []operand.Mem{lives, ids}
		for axis := range 3 {
			v, p := b.YMM(), b.YMM()
			b.Commentf("Slow down and move along %c.", "xyz"[axis])
			b.VMULPS(vel[axis], drag, v)
			if axis == 1 {
				b.VSUBPS(fall, v, v)
			}
			b.VMULPS(seconds, v, p)
			b.VADDPS(pos[axis], p, p)
			values, columns = append(values, v, p), append(columns, vel[axis], pos[axis])
		}
		b.Comment("Pack and store. The hardware alone prefetches too late for so many streams.")
		for i, v := range values {
			b.PREFETCHT0(columns[i].Offset(256))
			b.VPERMD(v, order, v)
			b.VMOVDQU(v, atRow(columns[i], end))
		}
		b.ADDQ(count, end)
	})
	b.Store(end, b.ReturnIndex(0))
}

// burst is Sparks.emitGo for eight particles or more. Its last vector overlaps
// the one before, so there is no remainder.
func burst() {
	s, from := b.Dereference(b.Param("s")), b.Dereference(b.Param("b"))
	firstIDs := splat(from.Field("FirstID"))
	b.VPADDD(lanes("burstLanes", [8]uint32{0, 1, 2, 3, 4, 5, 6, 7}), firstIDs, firstIDs)
	var pos, vel [3]reg.VecVirtual
	for axis := range 3 {
		pos[axis], vel[axis] = splat(from.Field("Pos").Index(axis)), splat(from.Field("Vel").Index(axis))
	}
	i := b.Load(b.Param("row"), b.GP64())
	output := func(slice gotypes.Component) operand.Mem { // element row+i
		element := column(slice, i, 4)
		b.LEAQ(element, element.Base)
		return element
	}
	lives, ids := output(s.Field("Life")), output(s.Field("ID"))
	var toPos, toVel, spray [3]operand.Mem
	for axis := range 3 {
		toPos[axis], toVel[axis] = output(s.Field("Pos").Index(axis)), output(s.Field("Vel").Index(axis))
		spray[axis] = column(s.Field("Spray").Index(axis), i, 4)
	}
	newLives, last := column(from.Field("Lives"), i, 1), b.Load(from.Field("Lives").Len(), b.GP64())
	b.SUBQ(operand.U8(8), last)

	eight := func() {
		v := b.YMM()
		for axis := range 3 {
			b.VMOVUPS(pos[axis], toPos[axis])
			b.VADDPS(spray[axis], vel[axis], v)
			b.VMOVUPS(v, toVel[axis])
		}
		b.VPMOVZXBD(newLives, v)
		b.VMOVDQU(v, lives)
		b.VMOVQ(i, v.AsX())
		b.VPBROADCASTD(v.AsX(), v)
		b.VPADDD(firstIDs, v, v)
		b.VMOVDQU(v, ids)
	}
	b.XORQ(i, i)
	b.Label("loop")
	eight()
	b.ADDQ(operand.U8(8), i)
	b.CMPQ(i, last)
	b.JL(operand.LabelRef("loop"))
	b.MOVQ(last, i)
	eight()
}

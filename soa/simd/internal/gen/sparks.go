package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// sparks is Sparks.stepGo for a vector of particles at a time. A store reaches no
// further than the rows that were just loaded, so it can pack in place.
func sparks() {
	s := b.Dereference(b.Param("s"))
	row, end := b.Load(b.Param("lo"), b.GP64()), b.Load(b.Param("lo"), b.GP64())
	lives, ids := column(s.Field("Life"), row, 4), column(s.Field("ID"), row, 4)
	var pos, vel [3]operand.Mem
	for axis := range 3 {
		pos[axis], vel[axis] = column(s.Field("Pos").Index(axis), row, 4), column(s.Field("Vel").Index(axis), row, 4)
	}

	forRowsAtBothWidths(row, func(w width) func() {
		drag, fall, seconds := w.splat(s.Field("Drag")), w.splat(s.Field("Fall")), w.splat(s.Field("Seconds"))
		zero, minusOne, filter := w.constant(0), w.constant(-1), w.leftPacker()
		return func() {
			life, id := w.vector(), w.vector()
			b.Comment("Age, and find the living.")
			b.VPADDD(lives, minusOne, life)
			b.VMOVUPS(ids, id)
			pack, count := filter(func(alive operand.Op) { b.VPCMPGTD(zero, life, alive) })

			values, columns := []reg.VecVirtual{life, id}, []operand.Mem{lives, ids}
			for axis := range 3 {
				v, p := w.vector(), w.vector()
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
				prefetch(4, columns[i])
				pack(v)
				b.VMOVUPS(v, atRow(columns[i], end))
			}
			b.ADDQ(count, end)
		}
	})
	b.Store(end, b.ReturnIndex(0))
}

// burst is Sparks.emitGo for eight particles or more. Its last vector overlaps
// the one before, so there is no remainder.
func burst() {
	s, from := b.Dereference(b.Param("s")), b.Dereference(b.Param("b"))
	i := b.GP64()
	b.Load(b.Param("row"), i)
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
	numbers := lanes("burstLanes", 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
	b.XORQ(i, i)

	emit := func(w width, loop string) {
		firstIDs := w.splat(from.Field("FirstID"))
		b.VPADDD(numbers, firstIDs, firstIDs)
		var pos, vel [3]reg.VecVirtual
		for axis := range 3 {
			pos[axis], vel[axis] = w.splat(from.Field("Pos").Index(axis)), w.splat(from.Field("Vel").Index(axis))
		}
		vector := func() {
			v := w.vector()
			for axis := range 3 {
				b.VMOVUPS(pos[axis], toPos[axis])
				b.VADDPS(spray[axis], vel[axis], v)
				b.VMOVUPS(v, toVel[axis])
			}
			b.VPMOVZXBD(newLives, v)
			b.VMOVUPS(v, lives)
			b.VPADDD(firstIDs, w.fill(i), v)
			b.VMOVUPS(v, ids)
		}
		b.SUBQ(operand.U8(w), last)
		b.Label(loop)
		vector()
		b.ADDQ(operand.U8(w), i)
		b.CMPQ(i, last)
		b.JL(operand.LabelRef(loop))
		b.MOVQ(last, i)
		vector()
	}
	unlessAVX512("narrow")
	b.CMPQ(last, operand.U8(avx512))
	b.JLE(operand.LabelRef("narrow"))
	emit(avx512, "wide")
	b.JMP(operand.LabelRef("done"))
	b.Label("narrow")
	emit(avx2, "loop")
	b.Label("done")
}

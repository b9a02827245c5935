package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// spheres is Spheres.cullGo for eight spheres at a time.
func spheres() {
	s := b.Dereference(b.Param("s"))
	row, end := b.Load(b.Param("lo"), b.GP64()), b.Load(b.Param("lo"), b.GP64())
	radii, ids, visible := column(s.Field("Radius"), row, 4), column(s.Field("ID"), row, 4), column(s.Field("Visible"), end, 4)
	var centers [3]operand.Mem
	for axis := range 3 {
		centers[axis] = column(s.Field("Center").Index(axis), row, 4)
	}
	pack := leftPacker()

	// The planes have 24 numbers. The first stay in registers. The rest are spread
	// over aligned vectors on the stack, which instructions can use directly.
	const resident, size = 10, 32
	spilled := operand.Mem{Base: b.GP64()}
	b.LEAQ(b.AllocLocal((24-resident+1)*size).Offset(size-1), spilled.Base)
	b.ANDQ(operand.I8(-size), spilled.Base)
	var numbers [24]operand.Op
	for i := range numbers {
		v := splat(s.Field("Planes").Index(i / 4).Index(i % 4))
		if numbers[i] = v; i >= resident {
			numbers[i] = spilled.Offset((i - resident) * size)
			b.VMOVAPS(v, numbers[i])
		}
	}

	forRows(row, 8, func() {
		var center [3]reg.VecVirtual
		for axis := range center {
			center[axis] = b.YMM()
			b.VMOVUPS(centers[axis], center[axis])
		}
		var least reg.VecVirtual
		for plane := range 6 {
			b.Commentf("The distance to plane %d.", plane)
			distance := b.YMM()
			b.VMULPS(numbers[4*plane], center[0], distance)
			for axis := 1; axis < 3; axis++ {
				term := b.YMM()
				b.VMULPS(numbers[4*plane+axis], center[axis], term)
				b.VADDPS(term, distance, distance)
			}
			b.VADDPS(numbers[4*plane+3], distance, distance)
			if least != nil {
				b.VMINPS(least, distance, distance)
			}
			least = distance
		}
		b.Comment("Keep the ids where -radius <= the least distance.")
		seen, id := b.YMM(), b.YMM()
		b.VXORPS(seen, seen, seen)
		b.VSUBPS(radii, seen, seen)
		b.VCMPPS(lessOrEqual, least, seen, seen)
		order, count := pack(seen)
		b.VPERMD(ids, order, id)
		b.VMOVDQU(id, visible)
		b.ADDQ(count, end)
	})
	b.Store(end, b.ReturnIndex(0))
}

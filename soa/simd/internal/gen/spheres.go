package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// spheres is Spheres.cullGo for a vector of spheres at a time.
func spheres() {
	s := b.Dereference(b.Param("s"))
	row, end := b.Load(b.Param("lo"), b.GP64()), b.Load(b.Param("lo"), b.GP64())
	radii, ids, visible := column(s.Field("Radius"), row, 4), column(s.Field("ID"), row, 4), column(s.Field("Visible"), end, 4)
	var centers [3]operand.Mem
	for axis := range 3 {
		centers[axis] = column(s.Field("Center").Index(axis), row, 4)
	}

	forRowsAtBothWidths(row, func(w width) func() {
		numbers, zero, filter := planeNumbers(w, s.Field("Planes")), w.constant(0), w.leftPacker()
		return func() {
			if w == avx512 { // eight at a time, the arithmetic is slower than memory
				prefetch(8, append(centers[:], radii, ids)...)
			}
			least, limit := leastDistance(w, numbers, centers), w.vector()
			b.Comment("Keep the ids where -radius <= the least distance.")
			b.VSUBPS(radii, zero, limit)
			pack, count := filter(func(seen operand.Op) { b.VCMPPS(lessOrEqual, least, limit, seen) })
			id := w.vector()
			b.VMOVUPS(ids, id)
			pack(id)
			b.VMOVUPS(id, visible)
			b.ADDQ(count, end)
		}
	})
	b.Store(end, b.ReturnIndex(0))
}

// planeNumbers returns a vector of each of the planes' 24 numbers. AVX2 has registers
// for the first. The rest are aligned on the stack, where instructions can use them directly.
func planeNumbers(w width, planes gotypes.Component) (numbers [24]operand.Op) {
	const size = 32
	resident, spilled := len(numbers), operand.Mem{Base: b.GP64()}
	if w == avx2 {
		resident = 9
		b.LEAQ(b.AllocLocal((len(numbers)-resident+1)*size).Offset(size-1), spilled.Base)
		b.ANDQ(operand.I8(-size), spilled.Base)
	}
	for i := range numbers {
		v := w.splat(planes.Index(i / 4).Index(i % 4))
		if numbers[i] = v; i >= resident {
			numbers[i] = spilled.Offset((i - resident) * size)
			b.VMOVAPS(v, numbers[i])
		}
	}
	return numbers
}

// leastDistance returns, for each center, the least of its distances to the planes.
func leastDistance(w width, numbers [24]operand.Op, centers [3]operand.Mem) (least reg.VecVirtual) {
	var center [3]reg.VecVirtual
	for axis := range center {
		center[axis] = w.vector()
		b.VMOVUPS(centers[axis], center[axis])
	}
	for plane := range 6 {
		b.Commentf("The distance to plane %d.", plane)
		distance := w.vector()
		b.VMULPS(numbers[4*plane], center[0], distance)
		for axis := 1; axis < 3; axis++ {
			term := w.vector()
			b.VMULPS(numbers[4*plane+axis], center[axis], term)
			b.VADDPS(term, distance, distance)
		}
		b.VADDPS(numbers[4*plane+3], distance, distance)
		if least != nil {
			b.VMINPS(least, distance, distance)
		}
		least = distance
	}
	return least
}

package main

import (
	"slices"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// flight is Flight.stepGo for sixteen or eight rockets at a time.
func flight() {
	f := b.Dereference(b.Param("f"))
	row := b.Load(b.Param("lo"), b.GP64())
	mass, fuel, throttle := column(f.Field("Mass"), row, 4), column(f.Field("Fuel"), row, 4), column(f.Field("Throttle"), row, 4)
	var heading, pos, vel [3]operand.Mem
	for axis := range 3 {
		heading[axis] = column(f.Field("Heading").Index(axis), row, 4)
		pos[axis] = column(f.Field("Pos").Index(axis), row, 4)
		vel[axis] = column(f.Field("Vel").Index(axis), row, 4)
	}

	fetchLines := func() {
		b.Comment("Once for each cache line. The hardware alone prefetches too late for so many streams.")
		prefetch(4, slices.Concat([]operand.Mem{mass, fuel, throttle}, heading[:], pos[:], vel[:])...)
	}
	prepare := func(w width) (fly func()) {
		burn, tank, thrust := w.splat(f.Field("Burn")), w.splat(f.Field("Tank")), w.splat(f.Field("Thrust"))
		drag, seconds, zero := w.splat(f.Field("Drag")), w.splat(f.Field("Seconds")), w.vector()
		b.VXORPS(zero.AsX(), zero.AsX(), zero.AsX())

		return func() {
			push, left, tmp := w.vector(), w.vector(), w.vector()
			b.Comment("Burn, and refill the tanks that are empty.")
			b.VMOVUPS(throttle, push)
			b.VMOVUPS(fuel, left)
			b.VMULPS(burn, push, tmp)
			b.VSUBPS(tmp, left, left)
			if w == avx512 {
				empty := b.K()
				b.VCMPPS(lessOrEqual, zero, left, empty)
				b.VBLENDMPS(tank, left, empty, left)
			} else {
				b.VCMPPS(lessOrEqual, zero, left, tmp)
				b.VBLENDVPS(tmp, tank, left, left)
			}
			b.VMOVUPS(left, fuel)

			b.Comment("push = throttle*thrust / (mass+fuel)")
			b.VMULPS(thrust, push, push)
			b.VADDPS(mass, left, left)
			b.VDIVPS(left, push, push)

			for axis := range 3 {
				v, gain := w.vector(), w.vector()
				b.Commentf("Accelerate and move along %c.", "xyz"[axis])
				b.VMULPS(vel[axis], drag, v)
				b.VMULPS(heading[axis], push, gain)
				b.VADDPS(gain, v, v)
				b.VMOVUPS(v, vel[axis])
				b.VMULPS(seconds, v, v)
				b.VADDPS(pos[axis], v, v)
				b.VMOVUPS(v, pos[axis])
			}
		}
	}

	forWideRows(row, func(w width) func() {
		sixteen := prepare(w)
		return func() {
			fetchLines()
			sixteen()
		}
	})
	eight := prepare(avx2)
	b.Label("loop")
	eight()
	nextRows(row, 8)
	b.JGE(operand.LabelRef("done"))
	fetchLines()
	eight()
	nextRows(row, 8)
	b.JL(operand.LabelRef("loop"))
	b.Label("done")
}

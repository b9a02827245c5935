package main

import (
	"slices"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// flight is Flight.stepGo for eight rockets at a time.
func flight() {
	f := b.Dereference(b.Param("f"))
	burn, tank, thrust := splat(f.Field("Burn")), splat(f.Field("Tank")), splat(f.Field("Thrust"))
	drag, seconds, zero := splat(f.Field("Drag")), splat(f.Field("Seconds")), b.YMM()
	b.VXORPS(zero, zero, zero)

	row := b.Load(b.Param("lo"), b.GP64())
	mass, fuel, throttle := column(f.Field("Mass"), row, 4), column(f.Field("Fuel"), row, 4), column(f.Field("Throttle"), row, 4)
	var heading, pos, vel [3]operand.Mem
	for axis := range 3 {
		heading[axis] = column(f.Field("Heading").Index(axis), row, 4)
		pos[axis] = column(f.Field("Pos").Index(axis), row, 4)
		vel[axis] = column(f.Field("Vel").Index(axis), row, 4)
	}

	eight := func() {
		push, left, tmp := b.YMM(), b.YMM(), b.YMM()
		b.Comment("Burn, and refill the tanks that are empty.")
		b.VMOVUPS(throttle, push)
		b.VMOVUPS(fuel, left)
		b.VMULPS(burn, push, tmp)
		b.VSUBPS(tmp, left, left)
		b.VCMPPS(lessOrEqual, zero, left, tmp)
		b.VBLENDVPS(tmp, tank, left, left)
		b.VMOVUPS(left, fuel)

		b.Comment("push = throttle*thrust / (mass+fuel)")
		b.VMULPS(thrust, push, push)
		b.VADDPS(mass, left, left)
		b.VDIVPS(left, push, push)

		for axis := range 3 {
			v, gain := b.YMM(), b.YMM()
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
	b.Label("loop")
	eight()
	nextRows(row, 8)
	b.JGE(operand.LabelRef("done"))
	b.Comment("Once for each cache line. The hardware alone prefetches too late for so many streams.")
	prefetch(4, slices.Concat([]operand.Mem{mass, fuel, throttle}, heading[:], pos[:], vel[:])...)
	eight()
	nextRows(row, 8)
	b.JL(operand.LabelRef("loop"))
	b.Label("done")
}

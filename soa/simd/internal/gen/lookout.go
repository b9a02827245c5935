package main

import (
	"fmt"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// lookout is Lookout.surveyGo with a watcher in each lane. Each row of the runs is
// put in all lanes in turn.
func lookout() {
	l, row := b.Dereference(b.Param("l")), b.Load(b.Param("first"), b.GP64())
	xs, ys := column(l.Field("X"), row, 4), column(l.Field("Y"), row, 4)
	ids, teams := column(l.Field("ID"), row, 4), column(l.Field("Team"), row, 4)
	x, y, team := vectorOf(b.VMOVUPS, xs), vectorOf(b.VMOVUPS, ys), vectorOf(b.VMOVUPS, teams)
	spaceSq, unit, least := splat(l.Field("SpaceSq")), splat(l.Field("Unit")), splat(l.Field("SightSq"))
	nearest := zeros()
	way, push := [2]reg.VecVirtual{zeros(), zeros()}, [2]reg.VecVirtual{zeros(), zeros()}

	forEachRun(row, func(run int) {
		offset, d, other := [2]reg.VecVirtual{vectorOf(b.VBROADCASTSS, xs), vectorOf(b.VBROADCASTSS, ys)}, b.YMM(), b.YMM()
		b.VSUBPS(x, offset[0], offset[0])
		b.VSUBPS(y, offset[1], offset[1])
		b.VMULPS(offset[0], offset[0], d)
		b.VMULPS(offset[1], offset[1], other)
		b.VADDPS(other, d, d)

		b.Comment("The push. Where the force is not 0, both factors fit in 16 bits.")
		force, pushed := b.YMM(), fmt.Sprint("pushed", run)
		seldomPushes := run != 1 // and then a branch around the push is predictable
		if seldomPushes {
			b.VCMPPS(less, spaceSq, d, force)
			b.VTESTPS(force, force)
			b.JE(operand.LabelRef(pushed))
		}
		b.VMINPS(d, spaceSq, force)
		b.VSUBPS(force, spaceSq, force)
		b.VMULPS(unit, force, force)
		b.VCVTTPS2DQ(force, force)
		for axis := range push {
			share := b.YMM()
			b.VMULPS(unit, offset[axis], share)
			b.VCVTTPS2DQ(share, share)
			b.VPMADDWD(force, share, share)
			b.VPSUBD(share, push[axis], push[axis])
		}
		if seldomPushes {
			b.Label(pushed)
		}

		b.Comment("A teammate's distance becomes a NaN. A lower id must only be below the next float.")
		teammate := vectorOf(b.VPBROADCASTD, teams)
		b.VPCMPEQD(team, teammate, teammate)
		b.VPOR(teammate, d, d)
		id, nearer := vectorOf(b.VPBROADCASTD, ids), b.YMM()
		b.VPCMPGTD(id, nearest, nearer)
		b.VPSUBD(nearer, least, nearer)
		b.VCMPPS(less, nearer, d, nearer)
		b.VMINPS(least, d, least) // which keeps least if d is a NaN
		b.VBLENDVPS(nearer, id, nearest, nearest)
		for axis := range way {
			b.VBLENDVPS(nearer, offset[axis], way[axis], way[axis])
		}
	})

	found := b.Dereference(b.Param("found"))
	store := func(v reg.VecVirtual, field string) { b.VMOVUPS(v, address(found.Field(field).Index(0))) }
	store(way[0], "WayX")
	store(way[1], "WayY")
	store(least, "DistanceSq")
	store(push[0], "PushX")
	store(push[1], "PushY")
}

// forEachRun repeats body for each row of the parameter runs. Each run has its own
// loop, so that the predictor can tell them apart.
func forEachRun(row reg.Register, body func(run int)) {
	runs, row32 := b.Dereference(b.Param("runs")), row.(reg.GPVirtual).As32()
	for i := range 3 {
		loop, done := fmt.Sprint("run", i), fmt.Sprint("done", i)
		hi := b.Load(runs.Index(i).Field("Hi"), b.GP32())
		b.Load(runs.Index(i).Field("Lo"), row32)
		b.CMPL(row32, hi)
		b.JCC(operand.LabelRef(done))
		b.Label(loop)
		body(i)
		b.INCQ(row)
		b.CMPL(row32, hi)
		b.JCS(operand.LabelRef(loop))
		b.Label(done)
	}
}

// vectorOf returns a new register that an instruction has loaded.
func vectorOf(load func(...operand.Op), from operand.Mem) reg.VecVirtual {
	v := b.YMM()
	load(from, v)
	return v
}

func zeros() reg.VecVirtual {
	v := b.YMM()
	b.VPXOR(v, v, v)
	return v
}

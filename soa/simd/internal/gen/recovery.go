package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// recovery is Recovery.stepGo for 32 creatures at a time.
func recovery() {
	r := b.Dereference(b.Param("r"))
	regen, maxHP, zero, one, order := splat(r.Field("Regen")), splat(r.Field("MaxHP")), b.YMM(), b.YMM(), b.YMM()
	b.VPXOR(zero, zero, zero)
	b.VMOVDQU(lanes("ones", 1, 1, 1, 1, 1, 1, 1, 1), one)
	b.VMOVDQU(lanes("packOrder", 0, 4, 1, 5, 2, 6, 3, 7), order)

	row := b.Load(b.Param("lo"), b.GP64())
	conditions, hps, waits := column(r.Field("Condition"), row, 1), column(r.Field("HP"), row, 4), column(r.Field("Wait"), row, 4)

	// recoverEight returns a mask of the lanes whose condition stays as it is.
	recoverEight := func(first int) reg.VecVirtual {
		healthy, hurt, wait, waiting := b.YMM(), b.YMM(), b.YMM(), b.YMM()
		hp, next, tmp := b.YMM(), b.YMM(), b.YMM()
		b.Commentf("Creatures %d to %d.", first, first+7)
		b.VPMOVZXBD(conditions.Offset(first), hurt)
		b.VPCMPEQD(zero, hurt, healthy)
		b.VPCMPEQD(one, hurt, hurt)

		b.VMOVDQU(waits.Offset(4*first), wait)
		b.VPCMPGTD(zero, wait, waiting)
		b.VPANDN(waiting, healthy, tmp)
		b.VPADDD(tmp, wait, wait) // a true mask is -1
		b.VMOVDQU(wait, waits.Offset(4*first))

		healing, idle := hurt, waiting
		b.VMOVUPS(hps.Offset(4*first), hp)
		b.VADDPS(regen, hp, next)
		b.VCMPPS(less, maxHP, next, tmp)
		b.VPAND(tmp, hurt, healing)
		b.VBLENDVPS(healing, next, maxHP, next)
		b.VPOR(healthy, waiting, idle)
		b.VBLENDVPS(idle, hp, next, hp)
		b.VMOVUPS(hp, hps.Offset(4*first))

		b.VPOR(healing, idle, tmp)
		return tmp
	}

	forRows(row, 32, func() {
		flags := b.YMM()
		b.VMOVDQU(conditions, flags)
		b.VPTEST(flags, flags)
		b.JZ(operand.LabelRef("next"))
		var stays [4]reg.VecVirtual
		for i := range stays {
			stays[i] = recoverEight(8 * i)
		}
		b.Comment("Narrow the masks to bytes, and clear the flags of the recovered.")
		b.VPACKSSDW(stays[1], stays[0], stays[0])
		b.VPACKSSDW(stays[3], stays[2], stays[2])
		b.VPACKSSWB(stays[2], stays[0], stays[0])
		b.VPERMD(stays[0], order, stays[0])
		b.VPAND(stays[0], flags, flags)
		b.VMOVDQU(flags, conditions)
		b.Label("next")
	})
}

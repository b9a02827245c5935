package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// watch is Watch.stepGo for eight sentries at a time. There are more constants
// than registers, so each is loaded where it is used.
func watch() {
	w := b.Dereference(b.Param("w"))
	row := b.Load(b.Param("lo"), b.GP64())
	states, alarms := column(w.Field("State"), row, 4), column(w.Field("Alarm"), row, 4)
	ranges, hps := column(w.Field("Range"), row, 2), column(w.Field("HP"), row, 2)
	gazes, rests := column(w.Field("Gaze"), row, 4), column(w.Field("Rested"), row, 4)
	var positions [3]operand.Mem
	for axis := range positions {
		positions[axis] = column(w.Field("Pos").Index(axis), row, 4)
	}
	zero := b.YMM()
	b.VPXOR(zero, zero, zero)

	// result runs an instruction into a new register.
	result := func(instruction func(...operand.Op), operands ...operand.Op) reg.VecVirtual {
		v := b.YMM()
		instruction(append(operands, v)...)
		return v
	}
	logic := func(instruction func(x, y, out operand.Op)) func(x, y operand.Op) operand.Op {
		return func(x, y operand.Op) operand.Op {
			v := b.YMM()
			instruction(x, y, v)
			return v
		}
	}
	and, or, andNot := logic(b.VPAND), logic(b.VPOR), logic(b.VPANDN)
	equal := func(x, y operand.Op) operand.Op { return result(b.VPCMPEQD, x, y) }
	below := func(x, y operand.Op) operand.Op { return result(b.VPCMPGTD, x, y) }

	forRows(row, 8, func() {
		b.Comment("Bit 0 of a state says that it calms down, and bit 1 that it moves.")
		state := result(b.VMOVUPS, states)
		bit := func(k int) operand.Op {
			return result(b.VPSRAD, operand.U8(31), result(b.VPSLLD, operand.U8(31-k), state))
		}
		calms, moves := bit(0), bit(1)
		idle, alerted := equal(or(calms, moves), zero), andNot(calms, moves)
		chasing, fleeing := andNot(moves, calms), and(calms, moves)

		b.Comment("The jobs. A true mask is -1.")
		b.VMOVDQU(result(b.VPSUBD, idle, result(b.VMOVUPS, rests)), rests)
		b.VMOVDQU(result(b.VPADDD, gazes, and(alerted, splat(w.Field("Glance")))), gazes)
		alarm := result(b.VPADDD, alarms, calms)
		b.VMOVDQU(alarm, alarms)
		for axis, position := range positions {
			pos := result(b.VMOVUPS, position)
			step := result(b.VMULPS, splat(w.Field("Chase")), result(b.VSUBPS, pos, splat(w.Field("Player").Index(axis))))
			b.VBLENDVPS(fleeing, splat(w.Field("Escape").Index(axis)), step, step)
			b.VBLENDVPS(moves, result(b.VADDPS, step, pos), pos, pos)
			b.VMOVUPS(pos, position)
		}

		b.Comment("The transitions.")
		alarmed := below(zero, alarm)
		sees := below(result(b.VPMOVZXWD, ranges), splat(w.Field("Sight")))
		weak := below(result(b.VPMOVZXWD, hps), splat(w.Field("WeakHP")))
		toIdle := andNot(or(fleeing, andNot(alerted, sees)), alarmed)
		toAlerted := or(and(idle, alarmed), andNot(chasing, or(sees, weak)))
		spots := and(alerted, sees)
		toChasing, toFleeing := andNot(spots, weak), and(or(spots, chasing), weak)
		low, high := or(toAlerted, toFleeing), or(toChasing, toFleeing)
		next := andNot(state, or(toIdle, or(low, high)))
		for _, mask := range []operand.Op{low, high, high} {
			next = result(b.VPSUBD, mask, next)
		}
		b.VMOVDQU(next, states)
	})
}

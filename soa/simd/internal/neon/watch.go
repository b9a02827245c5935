package main

// watch is Watch.stepGo for eight sentries at a time. The transitions are looked up
// in tables, in 16-bit lanes, so that one register serves all eight.
func watch() {
	w, lo := fieldsOf("w", "Watch"), param("lo").value()
	states, alarms := w("State").column(lo, 2), w("Alarm").column(lo, 2)
	ranges, hps := w("Range").column(lo, 1), w("HP").column(lo, 1)
	gazes, rests, positions := w("Gaze").column(lo, 2), w("Rested").column(lo, 2), w("Pos").axes(lo)
	glance, chase := w("Glance").splat(), w("Chase").splat()
	var player, escape [3]vec
	for axis := range 3 {
		player[axis], escape[axis] = w("Player").plus(4*axis).splat(), w("Escape").plus(4*axis).splat()
	}
	inSight, isWeak := halvesBelow(w("Sight")), halvesBelow(w("WeakHP"))
	one, two, three := all(s4, 1), all(s4, 2), all(s4, 3)
	stateBits, seesBit, weakBit := all(h8, 3), all(h8, 4), all(h8, 8)
	transitions := constant("transitions", b16, 2, func(i int) int { return nextState(i&3, i&4 != 0, i&8 != 0, i&16 != 0) })

	countDown("loop", rowsFrom(lo), 8, func() {
		comment("The jobs. Bit 0 of a state says that it calms down, and bit 1 that it moves.")
		state := peek(states, 2)
		put(rests, add(s4).of(cmtst(s4).of(state, three), add(s4).of(peek(rests, 2), one)))
		calms, moves := cmtst(s4).of(state, one), cmtst(s4).of(state, two)
		put(gazes, add(s4).of(and.of(bic.of(calms, moves), glance), peek(gazes, 2)))
		for axis, position := range positions {
			pos := peek(position, 2)
			step := bit.into(fmul.of(fsub.of(player[axis], pos), chase), escape[axis], calms)
			put(position, bit.into(pos, fadd.of(pos, step), moves))
		}
		alarm := add(s4).of(peek(alarms, 2), calms)
		put(alarms, alarm)

		comment("The transitions. A state that stays keeps its high bits.")
		situation := and.of(uzp1(h8).across(state), stateBits)
		bit.into(situation, inSight(take(ranges, 1)), seesBit)
		bit.into(situation, isWeak(take(hps, 1)), weakBit)
		choices := tbl.of(transitions, situation)
		next := widen(and.of(bit.into(choices[:1], choices[1:], uzp1(h8).across(cmgtZero.of(alarm))), stateBits))
		put(states, bit.into(state, next, cmtst(s4).of(eor.of(state, next), three)))
	})
}

// halvesBelow returns a comparison of 16-bit lanes with a limit of 32 bits.
func halvesBelow(field place) func(vec) vec {
	limit := field.splat()
	clamped, aboveAll := dupLane(h8, 0).of(sqxtun.of(limit)), cmgt(s4).of(limit, all(s4, 0xffff))
	return func(v vec) vec { return orr.of(cmhi(h8).of(clamped, v), aboveAll) }
}

func nextState(state int, sees, weak, alarmed bool) int {
	const idle, alerted, chasing, fleeing = 0, 1, 2, 3
	switch {
	case state == chasing && weak, state == alerted && sees && weak, state == fleeing && alarmed:
		return fleeing
	case (state == alerted || state == chasing) && sees:
		return chasing
	case state == chasing, alarmed:
		return alerted
	}
	return idle
}

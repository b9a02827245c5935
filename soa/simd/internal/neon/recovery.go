package main

// recovery is Recovery.stepGo for 32 creatures at a time.
func recovery() {
	r, lo := fieldsOf("r", "Recovery"), param("lo").value()
	regen, maxHP, hurt, wideners := r("Regen").splat(), r("MaxHP").splat(), all(s4, 1), byteWideners(4)
	conditions, hps, waits := r("Condition").column(lo, 0), r("HP").column(lo, 2), r("Wait").column(lo, 2)

	// recoverEight returns a mask of those who become healthy, in 16-bit lanes.
	recoverEight := func(condition vec) vec {
		unwell, wait, hp := cmtst(s4).of(condition, condition), peek(waits, 2), peek(hps, 2)
		waiting := cmgtZero.of(wait)
		put(waits, add(s4).of(wait, and.of(unwell, waiting)))

		acts, next := bic.of(unwell, waiting), fadd.of(hp, regen)
		heals := and.of(cmeq(s4).of(condition, hurt), fcmgt.of(maxHP, next))
		put(hps, bit.into(hp, bif.into(next, maxHP, heals), acts))
		return uzp1(h8).across(bic.of(acts, heals))
	}

	left := rowsFrom(lo)
	label("loop")
	flags, anyUnwell := peek(conditions, 2), scalar()
	either := orr.across(flags)
	emit("FMOVD F%d, R%d", umaxp(s4).of(either, either)[0], anyUnwell)
	jump("healthy", "CBZ R%d,", anyUnwell)
	var recovered vec
	for i := range 4 {
		comment("Eight creatures.")
		recovered = append(recovered, recoverEight(tbl.of(flags[i/2:][:1], wideners[i%2*2:][:2]))...)
	}
	put(conditions, bic.of(flags, uzp1(b16).across(recovered)))
	emit("SUBS $32, R%d", left)
	jump("loop", "BGT")
	emit("RET")

	label("healthy")
	emit("ADD $32, R%d", conditions)
	emit("ADD $128, R%d", hps)
	emit("ADD $128, R%d", waits)
	emit("SUBS $32, R%d", left)
	jump("loop", "BGT")
}

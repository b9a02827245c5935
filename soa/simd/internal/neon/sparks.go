package main

import "slices"

// sparks is Sparks.stepGo for eight particles at a time.
func sparks() {
	s, lo := fieldsOf("s", "Sparks"), param("lo").value()
	drag, fall, seconds, one := s("Drag").splat(), s("Fall").splat(), s("Seconds").splat(), all(s4, 1)
	type column struct{ start, next *reg }
	open := func(slice place) column { return column{slice.value(), slice.column(lo, 2)} }
	lives, ids := open(s("Life")), open(s("ID"))
	var pos, vel [3]column
	for axis := range 3 {
		pos[axis], vel[axis] = open(s("Pos").plus(axis*sliceBytes)), open(s("Vel").plus(axis*sliceBytes))
	}
	pack := newPacker(lo)

	countDown("loop", rowsFrom(lo), 8, func() {
		comment("Age, slow down and move.")
		life, id := sub(s4).of(take(lives.next, 2), one), take(ids.next, 2)
		var p, v [3]vec
		for axis := range 3 {
			if v[axis] = fmul.of(take(vel[axis].next, 2), drag); axis == 1 {
				v[axis] = fsub.of(v[axis], fall)
			}
			p[axis] = fadd.of(take(pos[axis].next, 2), fmul.of(v[axis], seconds))
		}
		comment("Pack the living.")
		pack.without(cmleZero.of(life), func(appendTo func(*reg, vec)) {
			appendTo(lives.start, life)
			appendTo(ids.start, id)
			for axis := range 3 {
				appendTo(vel[axis].start, v[axis])
				appendTo(pos[axis].start, p[axis])
			}
		})
	})
	pack.returnEnd()
}

// burst is Sparks.emitGo for eight particles or more. Its last eight overlap the
// ones before, so there is no remainder.
func burst() {
	s, b, row := fieldsOf("s", "Sparks"), fieldsOf("b", "Burst"), param("row").value()
	lives, ids, positions, velocities := s("Life").column(row, 2), s("ID").column(row, 2), s("Pos").axes(row), s("Vel").axes(row)
	var pos, vel [3]vec
	var sprays [3]*reg
	for axis := range 3 {
		pos[axis], vel[axis] = b("Pos").plus(4*axis).splat(), b("Vel").plus(4*axis).splat()
		sprays[axis] = s("Spray").plus(axis * sliceBytes).value()
	}
	id := add(s4).of(b("FirstID").splat(), constant("burstLanes", s4, 2, func(i int) int { return i }))
	eight, wideners := all(s4, 8), byteWideners(2)
	newLives, beyond := b("Lives").value(), b("Lives").plus(8).value()
	emit("SUB $8, R%d", beyond) // how many follow the current eight

	label("loop")
	for axis := range 3 {
		put(positions[axis], vec{pos[axis][0], pos[axis][0]})
		put(velocities[axis], fadd.of(vel[axis], take(sprays[axis], 2)))
	}
	life := newVec(1)
	emit("FMOVD.P 8(R%d), F%d", newLives, life[0])
	put(lives, tbl.of(life, wideners))
	put(ids, id)
	add(s4).into(id, id, eight)
	emit("SUBS $8, R%d", beyond)
	jump("loop", "BGE")

	comment("Step back so that eight are left, unless none are.")
	emit("CMN $8, R%d", beyond)
	jump("done", "BEQ")
	for _, pointer := range slices.Concat([]*reg{lives, ids}, positions[:], velocities[:], sprays[:]) {
		emit("ADD R%d<<2, R%d", beyond, pointer)
	}
	emit("ADD R%d, R%d", beyond, newLives)
	add(s4).into(id, id, dup(s4, beyond))
	emit("MOVD ZR, R%d", beyond)
	jump("loop", "B")
	label("done")
}

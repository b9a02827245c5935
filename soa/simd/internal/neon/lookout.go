package main

// lookout is Lookout.surveyGo with a watcher in each lane. Each row of the runs is
// put in all lanes in turn.
func lookout() {
	l, first := fieldsOf("l", "Lookout"), param("first").value()
	watchers := func(field string) vec { return peek(l(field).column(first, 2), 2) }
	x, y, team := watchers("X"), watchers("Y"), watchers("Team")
	xs, ys, ids, teams := l("X").value(), l("Y").value(), l("ID").value(), l("Team").value()
	spaceSq, unit := l("SpaceSq").splat(), l("Unit").splat()
	least, nearest := append(l("SightSq").splat(), l("SightSq").splat()...), twice(s4, 0)
	way, push := [2]vec{twice(s4, 0), twice(s4, 0)}, [2]vec{twice(s4, 0), twice(s4, 0)}

	forEachRun(func(everywhere func(column *reg) vec) {
		offset := [2]vec{fsub.of(everywhere(xs), x), fsub.of(everywhere(ys), y)}
		d := fadd.of(fmul.of(offset[0], offset[0]), fmul.of(offset[1], offset[1]))
		comment("The push.")
		force := fcvtzs.of(fmul.of(fsub.of(spaceSq, fminnm.of(d, spaceSq)), unit))
		for axis := range push {
			mls(s4).into(push[axis], force, fcvtzs.of(fmul.of(offset[axis], unit)))
		}
		comment("A teammate's distance becomes all ones. A lower id must only be below the next float.")
		d = orr.of(d, cmeq(s4).of(everywhere(teams), team))
		id := everywhere(ids)
		nearer := cmhi(s4).of(sub(s4).of(least, cmhi(s4).of(nearest, id)), d)
		umin(s4).into(least, least, d)
		bit.into(nearest, id, nearer)
		for axis := range way {
			bit.into(way[axis], offset[axis], nearer)
		}
	})

	found := param("found").value()
	for _, field := range []vec{way[0], way[1], least, push[0], push[1]} { // in the order of Sightings
		put(found, field)
	}
}

// forEachRun repeats body for each row of the parameter runs, and gives it a
// function that puts that row of a column in every lane.
func forEachRun(body func(everywhere func(column *reg) vec)) {
	runs := param("runs").value()
	countDown("run", number(3), 1, func() {
		row, hi := place{"Run_Lo", runs}.read("MOVWU", "R", scalar()), place{"Run_Hi", runs}.read("MOVWU", "R", scalar())
		emit("ADD $Run__size, R%d", runs)
		emit("CMP R%d, R%d", hi, row)
		jump("done", "BGE")
		label("row")
		body(func(column *reg) vec {
			v := newVec(1)
			emit("FMOVS (R%d)(R%d<<2), F%d", column, row, v[0])
			return dupLane(s4, 0).of(v)
		})
		emit("ADD $1, R%d", row)
		emit("CMP R%d, R%d", hi, row)
		jump("row", "BLT")
		label("done")
	})
}

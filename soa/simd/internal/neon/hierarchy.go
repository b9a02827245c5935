package main

// hierarchy is Hierarchy.composeGo, one matrix at a time, with a row in each register.
func hierarchy() {
	h, row, hi := fieldsOf("h", "Hierarchy"), param("lo").value(), param("hi").value()
	parents, origins := h("Parent").column(row, 2), h("Origin").axes(row)
	locals, worlds, matrixBytes := h("Local").value(), h("World").value(), number(3*vectorBytes)
	matrix := func(first, row *reg) *reg {
		pointer := scalar()
		emit("MADD R%d, R%d, R%d, R%d", matrixBytes, first, row, pointer)
		return pointer
	}
	local, world := matrix(locals, row), matrix(worlds, row)
	// Adding -0 changes no number, whereas adding 0 would change -0.
	minusZero, turning := all(s4, 1<<31), constant("firstThreeLanes", s4, 1, func(i int) int { return min(i/3-1, 0) })

	label("loop")
	parentRow := scalar()
	emit("MOVWU.P 4(R%d), R%d", parents, parentRow)
	emit("CMP R%d, R%d", row, parentRow)
	jump("done", "BHS")
	parent, own := peek(matrix(worlds, parentRow), 3), take(local, 3)
	product := fmulLane(0).of(own[:1], parent)
	for i := 1; i < 3; i++ {
		product = fadd.of(product, fmulLane(i).of(own[i:i+1], parent))
	}
	comment("Only the last column takes the parent's origin.")
	product = fadd.of(product, bit.into(parent, minusZero, turning))
	put(world, product)
	for axis, origin := range origins {
		emit("VST1.P V%d.S[3], 4(R%d)", product[axis], origin)
	}
	emit("ADD $1, R%d", row)
	emit("CMP R%d, R%d", hi, row)
	jump("loop", "BLT")
	label("done")
	emit("MOVD R%d, %s", row, param("reached").address)
}

package main

// eachWord repeats body for each word of the parameter rows, which it gets in the
// low half of a register. The word's 64 rows of a column fill four registers.
func eachWord(body func(word vec)) {
	words, left := param("rows_base").value(), param("rows_len").value()
	jump("done", "CBZ R%d,", left)
	countDown("loop", left, 1, func() {
		word := newVec(1)
		emit("FMOVD.P 8(R%d), F%d", words, word[0])
		body(word)
	})
	label("done")
}

// rowBits returns for each byte the bit that stands for it in a set.
func rowBits() vec { return constant("bitOfRow", b16, 1, func(i int) int { return 1 << (i % 8) }) }

// masker returns a function that gives a byte of ones for each row of a word.
func masker(bits vec) func(word vec) vec {
	spread := constant("byteOfRow", b16, 4, func(i int) int { return i / 8 })
	return func(word vec) vec { return cmtst(b16).of(tbl.of(word, spread), bits) }
}

// putSet stores the rows of word whose byte of mask is set, and advances.
func putSet(pointer *reg, mask, bits, word vec) {
	nibbles := addp(b16).across(addp(b16).across(and.of(mask, bits)))
	emit("FMOVD.P F%d, 8(R%d)", and.of(addp(b16).of(nibbles, nibbles), word)[0], pointer)
}

func splatByte(name string) vec { return dup(b16, param(name).read("MOVBU", "R", scalar())) }

func below() {
	column, result, limit, bits := param("column_base").value(), param("result_base").value(), splatByte("limit"), rowBits()
	eachWord(func(word vec) { putSet(result, cmhi(b16).of(limit, take(column, 4)), bits, word) })
}

func belowEach() {
	column, limits, result := param("column_base").value(), param("limits_base").value(), param("result_base").value()
	bits := rowBits()
	eachWord(func(word vec) { putSet(result, cmhi(b16).of(take(limits, 4), take(column, 4)), bits, word) })
}

func fill() {
	column, value, mask := param("column_base").value(), splatByte("value"), masker(rowBits())
	eachWord(func(word vec) { put(column, bit.into(peek(column, 4), value, mask(word))) })
}

func drain() {
	column, amount, mask := param("column_base").value(), splatByte("amount"), masker(rowBits())
	eachWord(func(word vec) { put(column, uqsub(b16).of(peek(column, 4), and.of(mask(word), amount))) })
}

func approach() {
	column, goals, arrived := param("column_base").value(), param("goals_base").value(), param("arrived_base").value()
	step, bits := splatByte("step"), rowBits()
	mask := masker(bits)
	eachWord(func(word vec) {
		comment("Clamp each goal to within a step, which is 0 for other rows.")
		from, goal, steps := peek(column, 4), take(goals, 4), and.of(mask(word), step)
		to := umin(b16).of(umax(b16).of(goal, uqsub(b16).of(from, steps)), uqadd(b16).of(from, steps))
		put(column, to)
		putSet(arrived, cmeq(b16).of(to, goal), bits, word)
	})
}

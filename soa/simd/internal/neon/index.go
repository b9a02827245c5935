package main

// indexStretch is how many keys are compared before asking whether one was equal.
// A row within a stretch fits a signed byte, which leaves -1 for none.
const indexStretch = 128

// indexEach is slices.Index for each wanted key, over whole blocks of 32 keys. It
// goes backward through a stretch, and each of 32 byte lanes keeps the latest block
// in which it matched. So only one value a stretch leaves the vector registers.
func indexEach() {
	rows, keys, wanted, count := param("rows").value(), param("keys").value(), param("wanted").value(), param("count").value()
	rowsInBlock := constant("rowsInBlock", b16, 2, func(i int) int { return i })
	blockRows, longest := all(b16, 32), number(indexStretch)

	countDown("key", param("hi").value(), 1, func() {
		key, first := newVec(1), number(0)
		emit("VLD1R.P 4(R%d), [V%d.S4]", wanted, key[0])

		label("stretch")
		length, block := scalar(), scalar()
		emit("SUB R%d, R%d, R%d", first, count, length)
		emit("CMP R%d, R%d", longest, length)
		emit("CSEL LT, R%d, R%d, R%d", length, longest, length)
		emit("ADD R%d<<2, R%d, R%d", first, keys, block)
		emit("ADD R%d<<2, R%d", length, block)
		start, matched := dup(b16, length), twice(b16, -1)
		countDown("block", length, 32, func() {
			emit("SUB $128, R%d", block)
			sub(b16).into(start, start, blockRows)
			bit.into(matched, start, uzp1(b16).across(uzp1(h8).across(cmeq(s4).of(peek(block, 8), key))))
		})

		comment("The first row of the stretch that matched, or -1.")
		match, found := scalar(), scalar()
		smovByte.emit(match, uminvBytes.of(umin(b16).across(orr.of(matched, rowsInBlock)))[0])
		emit("ADD R%d, R%d, R%d", match, first, found)
		emit("ORR R%d->63, R%d", match, found)
		emit("ADD $%d, R%d", indexStretch, first)
		emit("CMP R%d, R%d", count, first)
		jump("done", "BGE")
		jump("stretch", "TBNZ $63, R%d,", found)
		label("done")
		emit("MOVD.P R%d, 8(R%d)", found, rows)
	})
}

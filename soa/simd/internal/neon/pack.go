package main

// A packer is the heart of a filter. It moves the lanes that stay to the front of
// their registers, and appends them to columns, eight rows at a time.
type packer struct {
	end     *reg // in bytes, from the columns' starts
	orders  *reg // for each set of four lanes, the indexes with which tbl packs them
	weights vec
}

func newPacker(firstRow *reg) packer {
	end := scalar()
	emit("LSL $2, R%d, R%d", firstRow, end)
	orders := table("packOrders", 16*vectorBytes, func(i int) int {
		kept := []int{}
		for from := range vectorBytes {
			if i/vectorBytes>>(from/4)&1 == 1 {
				kept = append(kept, from)
			}
		}
		return append(kept, make([]int, vectorBytes)...)[i%vectorBytes]
	})
	// NEON cannot gather a bit from each lane, so weights are summed. The low byte of
	// a sum is the offset of the order, and the high byte is the size of what stays.
	return packer{end, orders, constant("packWeights", h8, 1, func(i int) int { return 4<<8 | vectorBytes<<(i%4) })}
}

// without lets appendAll append the lanes that are not dropped to any columns, and
// then moves the end past them. No more than eight rows from the old end on are
// written, so a column can be packed in place.
func (p packer) without(dropped vec, appendAll func(appendTo func(column *reg, v vec))) {
	weights := bic.of(p.weights, uzp1(h8).across(dropped))
	pairs, sums := addp(h8).of(weights, weights), scalar()
	emit("FMOVS F%d, R%d", addp(h8).of(pairs, pairs)[0], sums)
	sumByte := func(i int) *reg {
		r := scalar()
		emit("UBFX $%d, R%d, $8, R%d", 8*i, sums, r)
		return r
	}
	order, middle := newVec(2), sumByte(1)
	loadAt.emit(order[0], p.orders, sumByte(0))
	loadAt.emit(order[1], p.orders, sumByte(2))
	emit("ADD R%d, R%d", p.end, middle)
	appendAll(func(column *reg, v vec) {
		packed := tbl.of(v, order)
		storeAt.emit(packed[0], column, p.end)
		storeAt.emit(packed[1], column, middle)
	})
	emit("ADD R%d>>24, R%d, R%d", sums, middle, p.end)
}

// returnEnd makes the row after the last that stayed the kernel's result.
func (p packer) returnEnd() {
	emit("LSR $2, R%d", p.end)
	emit("MOVD R%d, %s", p.end, param("end").address)
}

package simd

import "math/bits"

// The kernels of guards work on chosen rows of columns of bytes. Bit i of rows[w]
// chooses row 64*w+i. A column must have 64 rows for each word of rows, and a set
// of results as many words as rows, or the kernel panics. Rows that are not chosen
// keep their values but may be written, so no other goroutine may use them.

// Below sets result to those rows whose value is less than limit.
func Below(column []uint8, limit uint8, rows, result []uint64) {
	if column, result = column[:64*len(rows):len(column)], result[:len(rows):len(result)]; useVectors {
		belowVector(column, limit, rows, result)
	} else {
		belowGo(column, limit, rows, result)
	}
}

// BelowEach is [Below] with a limit for each row.
func BelowEach(column, limits []uint8, rows, result []uint64) {
	column, limits = column[:64*len(rows):len(column)], limits[:64*len(rows):len(limits)]
	if result = result[:len(rows):len(result)]; useVectors {
		belowEachVector(column, limits, rows, result)
	} else {
		belowEachGo(column, limits, rows, result)
	}
}

// Fill sets the rows to value.
func Fill(column []uint8, value uint8, rows []uint64) {
	if column = column[: 64*len(rows) : len(column)]; useVectors {
		fillVector(column, value, rows)
	} else {
		fillGo(column, value, rows)
	}
}

// Drain subtracts amount from the rows, stopping at 0.
func Drain(column []uint8, amount uint8, rows []uint64) {
	if column = column[: 64*len(rows) : len(column)]; useVectors {
		drainVector(column, amount, rows)
	} else {
		drainGo(column, amount, rows)
	}
}

// Approach moves the rows by at most step toward their goals, and sets arrived to
// those that are then there.
func Approach(column, goals []uint8, step uint8, rows, arrived []uint64) {
	column, goals = column[:64*len(rows):len(column)], goals[:64*len(rows):len(goals)]
	if arrived = arrived[:len(rows):len(arrived)]; useVectors {
		approachVector(column, goals, step, rows, arrived)
	} else {
		approachGo(column, goals, step, rows, arrived)
	}
}

func belowGo(column []uint8, limit uint8, rows, result []uint64) {
	for w, word := range rows {
		var less uint64
		for ; word != 0; word &= word - 1 {
			i := bits.TrailingZeros64(word)
			less |= (uint64(column[64*w+i]) - uint64(limit)) >> 63 << i
		}
		result[w] = less
	}
}

func belowEachGo(column, limits []uint8, rows, result []uint64) {
	for w, word := range rows {
		var less uint64
		for ; word != 0; word &= word - 1 {
			i := bits.TrailingZeros64(word)
			less |= (uint64(column[64*w+i]) - uint64(limits[64*w+i])) >> 63 << i
		}
		result[w] = less
	}
}

func fillGo(column []uint8, value uint8, rows []uint64) {
	for w, word := range rows {
		for ; word != 0; word &= word - 1 {
			column[64*w+bits.TrailingZeros64(word)] = value
		}
	}
}

func drainGo(column []uint8, amount uint8, rows []uint64) {
	for w, word := range rows {
		for ; word != 0; word &= word - 1 {
			value := &column[64*w+bits.TrailingZeros64(word)]
			*value = uint8(max(0, int(*value)-int(amount)))
		}
	}
}

func approachGo(column, goals []uint8, step uint8, rows, arrived []uint64) {
	for w, word := range rows {
		var there uint64
		for ; word != 0; word &= word - 1 {
			i := bits.TrailingZeros64(word)
			from, goal := int(column[64*w+i]), int(goals[64*w+i])
			to := min(max(goal, from-int(step)), from+int(step))
			column[64*w+i] = uint8(to)
			there |= (uint64(to^goal) - 1) >> 63 << i
		}
		arrived[w] = there
	}
}

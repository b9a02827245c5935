package simd

import "slices"

// IndexBlock is how many keys [IndexEach] compares at once. It is fastest on a
// whole number of blocks.
const IndexBlock = 32

// IndexEach sets rows[i] to the first row of keys that holds wanted[i], or to -1.
// It takes many at once because a call to assembly is never inlined, and costs more
// than a short scan. It panics if rows is shorter than wanted.
func IndexEach(rows []int, keys, wanted []uint32) {
	whole := len(keys) &^ (IndexBlock - 1)
	if !useVectors || whole == 0 || len(wanted) == 0 {
		for i, key := range wanted {
			rows[i] = slices.Index(keys, key)
		}
		return
	}
	_ = rows[len(wanted)-1]
	indexEachVector(&rows[0], &keys[0], &wanted[0], whole, len(wanted))
	if whole == len(keys) {
		return
	}
	for i, key := range wanted {
		if rows[i] >= 0 {
			continue
		}
		if row := slices.Index(keys[whole:], key); row >= 0 {
			rows[i] = whole + row
		}
	}
}

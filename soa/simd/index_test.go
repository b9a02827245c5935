package simd

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func checkIndexEach(t *testing.T, keys, wanted []uint32) {
	t.Helper()
	rows := make([]int, len(wanted)+1)
	IndexEach(rows, keys, wanted)
	for i, key := range wanted {
		if want := slices.Index(keys, key); rows[i] != want {
			t.Errorf("key %#x among %d: got row %d, want %d", key, len(keys), rows[i], want)
		}
	}
	if rows[len(wanted)] != 0 {
		t.Error("IndexEach wrote past the last row")
	}
}

func TestIndexEachEqualsPlainGo(t *testing.T) {
	forEveryRange(t, func(rng *rand.Rand, size, lo, hi int) {
		// Some keys repeat, and some are only outside the range.
		all := filled(rng, size, func() uint32 { return rng.Uint32N(100) << 25 })
		checkIndexEach(t, all[lo:hi], all[rng.IntN(size+1):])
	})
}

// The kernel stops after each 256 keys to see whether it is done.
func TestIndexEachOnLongColumns(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	all := filled(rng, 900, func() uint32 { return rng.Uint32N(2000) })
	for _, length := range []int{224, 255, 256, 257, 288, 512, 549, 800} {
		checkIndexEach(t, all[:length], all)
	}
}

func TestIndexEachRefusesMissingRows(t *testing.T) {
	if !panics(func() { IndexEach(make([]int, 1, 2), make([]uint32, 32), make([]uint32, 2)) }) {
		t.Error("IndexEach ran past the end of rows")
	}
}

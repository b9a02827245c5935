package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// forEveryRange calls check with every length up to a few blocks, at every
// start within a cache line of floats. The columns should have size rows: the
// rows outside the range show that a kernel stays inside it.
func forEveryRange(t *testing.T, check func(rng *rand.Rand, size, lo, hi int)) {
	t.Helper()
	t.Logf("vector path: %s", Path())
	rng := rand.New(rand.NewPCG(1, 2))
	for lo := range 17 {
		for length := range 101 {
			check(rng, lo+length+9, lo, lo+length)
			if t.Failed() {
				t.Fatalf("rows %d to %d differ from plain Go", lo, lo+length)
			}
		}
	}
}

// filled returns a column that starts at a random alignment.
func filled[T any](rng *rand.Rand, size int, value func() T) []T {
	column := make([]T, size+8)[rng.IntN(8):][:size:size]
	for i := range column {
		column[i] = value()
	}
	return column
}

// floats mixes values between lo and hi with the given edge cases.
func floats(rng *rand.Rand, size int, lo, hi float32, edges ...float32) []float32 {
	return filled(rng, size, func() float32 {
		if len(edges) > 0 && rng.IntN(4) == 0 {
			return edges[rng.IntN(len(edges))]
		}
		return lo + rng.Float32()*(hi-lo)
	})
}

func sameBits(t *testing.T, name string, got, want []float32) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) }) {
		t.Errorf("%s:\n got %v\nwant %v", name, got, want)
	}
}

func panics(f func()) (did bool) {
	defer func() { did = recover() != nil }()
	f()
	return false
}

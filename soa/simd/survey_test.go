package simd

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestRepelEqualsPlainGo(t *testing.T) {
	forEveryRange(t, func(rng *rand.Rand, size, lo, hi int) {
		x, y := floats(rng, size, -50, 50, 3)[lo:hi], floats(rng, size, -50, 50, -7)[lo:hi]
		strength := []float32{1 << 16, 1 << 33}[rng.IntN(2)] // the second makes the sums wrap
		gotX, gotY := Repel(x, y, 3, -7, strength, 16)
		if wantX, wantY := repelGo(x, y, 3, -7, strength, 16); gotX != wantX || gotY != wantY {
			t.Errorf("got (%d, %d), want (%d, %d)", gotX, gotY, wantX, wantY)
		}
	})
}

func TestNearestEqualsPlainGo(t *testing.T) {
	forEveryRange(t, func(rng *rand.Rand, size, lo, hi int) {
		reach := []int{2, 5, 1000}[rng.IntN(3)] // a small grid is full of ties
		grid := func() float32 { return float32(rng.IntN(2*reach) - reach) }
		ids, x, y := filled(rng, size, rng.Uint32)[lo:hi], filled(rng, size, grid)[lo:hi], filled(rng, size, grid)[lo:hi]
		gotID, got := Nearest(ids, x, y, 0.5, -1)
		if wantID, want := nearestGo(ids, x, y, 0.5, -1, math.MaxUint32, math.MaxFloat32); gotID != wantID || got != want {
			t.Errorf("got id %d at %v, want id %d at %v", gotID, got, wantID, want)
		}
	})
}

func TestSurveysRefuseMissingRows(t *testing.T) {
	full, short := make([]float32, 16), make([]float32, 15, 16)
	for name, call := range map[string]func(){
		"Repel":       func() { Repel(full, short, 0, 0, 1, 1) },
		"Nearest (x)": func() { Nearest(make([]uint32, 16), short, full, 0, 0) },
		"Nearest (y)": func() { Nearest(make([]uint32, 16), full, short, 0, 0) },
	} {
		if !panics(call) {
			t.Errorf("%s ran past the end of a short column", name)
		}
	}
}

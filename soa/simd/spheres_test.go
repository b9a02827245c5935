package simd

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// randomSpheres has many whole numbers, so that some spheres just touch a plane.
func randomSpheres(rng *rand.Rand, size int) *Spheres {
	s := &Spheres{Radius: floats(rng, size, 0, 2, 0, 1), ID: filled(rng, size, rng.Uint32), Visible: filled(rng, size, rng.Uint32)}
	for axis := range 3 {
		s.Center[axis] = floats(rng, size, -4, 4, -2, -1, 0, 1, 2)
	}
	for i := range s.Planes {
		s.Planes[i] = [4]float32(append(floats(rng, 3, -1, 1, 0), 5*rng.Float32()))
	}
	s.Planes[rng.IntN(6)] = [4]float32{0, 1, 0, 1}
	return s
}

func TestCullEqualsPlainGo(t *testing.T) {
	forEveryRange(t, func(rng *rand.Rand, size, lo, hi int) {
		got := randomSpheres(rng, size)
		want := *got
		want.Visible = slices.Clone(got.Visible)
		gotEnd, end := got.Cull(lo, hi), want.cullGo(lo, hi, lo)
		if !slices.Equal(got.Visible[:gotEnd], want.Visible[:end]) || !slices.Equal(got.Visible[hi:], want.Visible[hi:]) {
			t.Errorf(" got %v up to %d\nwant %v up to %d", got.Visible, gotEnd, want.Visible, end)
		}
	})
}

func TestCullRefusesMissingRows(t *testing.T) {
	s := randomSpheres(rand.New(rand.NewPCG(1, 2)), 16)
	if !panics(func() { s.Cull(-8, 8) }) {
		t.Error("Cull accepted a negative row")
	}
	s.Planes, s.Visible = [6][4]float32{}, s.Visible[:15:15]
	if !panics(func() { s.Cull(0, 16) }) {
		t.Error("Cull ran past the end of a short list")
	}
}

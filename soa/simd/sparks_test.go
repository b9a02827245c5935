package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// twinSparks returns two equal sets of columns.
func twinSparks(rng *rand.Rand, size int) (a, b *Sparks) {
	dying := rng.Float32()
	a = &Sparks{ID: filled(rng, size, rng.Uint32), Drag: 0.98, Fall: 0.16, Seconds: 1.0 / 60}
	a.Life = filled(rng, size, func() int32 {
		if rng.Float32() < dying {
			return 1 - rng.Int32N(3)
		}
		return []int32{2, 3, math.MaxInt32, math.MinInt32}[rng.IntN(4)]
	})
	b = new(*a)
	b.Life, b.ID = slices.Clone(a.Life), slices.Clone(a.ID)
	for axis := range 3 {
		a.Pos[axis] = floats(rng, size, -100, 100, 0, math.MaxFloat32)
		a.Vel[axis] = floats(rng, size, -10, 10, float32(math.Copysign(0, -1)), 1e-40, math.MaxFloat32)
		a.Spray[axis] = floats(rng, size, -5, 5, 0)
		b.Pos[axis], b.Vel[axis], b.Spray[axis] = slices.Clone(a.Pos[axis]), slices.Clone(a.Vel[axis]), a.Spray[axis]
	}
	return a, b
}

func sameSparks(t *testing.T, got, want *Sparks, lo, hi int) {
	t.Helper()
	for axis := range 3 {
		sameBits(t, "pos", got.Pos[axis][lo:hi], want.Pos[axis][lo:hi])
		sameBits(t, "vel", got.Vel[axis][lo:hi], want.Vel[axis][lo:hi])
	}
	if !slices.Equal(got.Life[lo:hi], want.Life[lo:hi]) || !slices.Equal(got.ID[lo:hi], want.ID[lo:hi]) {
		t.Errorf("lives and ids:\n got %v %v\nwant %v %v", got.Life, got.ID, want.Life, want.ID)
	}
}

func TestSparksStepEqualsPlainGo(t *testing.T) {
	forEveryRange(t, func(rng *rand.Rand, size, lo, hi int) {
		got, want := twinSparks(rng, size)
		end := want.stepGo(lo, hi, lo)
		if gotEnd := got.Step(lo, hi); gotEnd != end {
			t.Errorf("the living end at row %d, want %d", gotEnd, end)
		}
		sameSparks(t, got, want, 0, end)
		sameSparks(t, got, want, hi, size)
	})
}

func TestSparksEmitEqualsPlainGo(t *testing.T) {
	forEveryRange(t, func(rng *rand.Rand, size, lo, hi int) {
		got, want := twinSparks(rng, size)
		burst := &Burst{
			Pos: [3]float32(floats(rng, 3, -100, 100)), Vel: [3]float32(floats(rng, 3, -10, 10)),
			FirstID: math.MaxUint32 - rng.Uint32N(200), Lives: filled(rng, hi-lo, func() uint8 { return uint8(rng.Uint32()) }),
		}
		got.Emit(lo, burst)
		want.emitGo(lo, burst)
		sameSparks(t, got, want, 0, size)
	})
}

func TestSparksRefuseMissingRows(t *testing.T) {
	s, _ := twinSparks(rand.New(rand.NewPCG(1, 2)), 16)
	burst := &Burst{Lives: make([]uint8, 8)}
	if !panics(func() { s.Step(-8, 8) }) || !panics(func() { s.Emit(-1, burst) }) {
		t.Error("a negative row was accepted")
	}
	s.Vel[2] = s.Vel[2][:15:15]
	if !panics(func() { s.Step(0, 16) }) || !panics(func() { s.Emit(8, burst) }) {
		t.Error("a kernel ran past the end of a short column")
	}
	s.Spray[1] = s.Spray[1][:7:7]
	if !panics(func() { s.Emit(0, burst) }) {
		t.Error("Emit ran past the end of a short spray")
	}
}

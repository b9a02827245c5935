package simd

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
)

func randomWatch(rng *rand.Rand, size int) Watch {
	small := func() uint16 { return []uint16{0, 29, 30, 299, 300, 65535}[rng.IntN(6)] }
	limit := func(usual int32) int32 { return []int32{usual, usual, usual, -1, 65535, 65536}[rng.IntN(6)] }
	w := Watch{
		State: filled(rng, size, func() uint32 { return rng.Uint32() >> rng.IntN(32) }),
		Alarm: filled(rng, size, func() int32 { return rng.Int32N(4) - 1 }),
		Range: filled(rng, size, small), HP: filled(rng, size, small),
		Gaze: filled(rng, size, rng.Uint32), Rested: filled(rng, size, rng.Uint32),
		Sight: limit(300), WeakHP: limit(30), Glance: 1 << 26, Chase: 0.3,
		Player: [3]float32{1, -20, 300}, Escape: [3]float32{0.1, -0.2, 0.3},
	}
	for axis := range w.Pos {
		w.Pos[axis] = floats(rng, size, -1000, 1000, 0, float32(math.Copysign(0, -1)))
	}
	return w
}

func TestWatchEqualsPlainGo(t *testing.T) {
	forEveryRange(t, func(rng *rand.Rand, size, lo, hi int) {
		seed := rng.Uint64()
		got, want := randomWatch(rand.New(rand.NewPCG(seed, 0)), size), randomWatch(rand.New(rand.NewPCG(seed, 0)), size)
		got.Step(lo, hi)
		want.stepGo(lo, hi)
		for axis := range got.Pos {
			sameBits(t, "position", got.Pos[axis], want.Pos[axis])
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %v\nwant %v", got, want)
		}
	})
}

func TestWatchRefusesMissingRows(t *testing.T) {
	w := randomWatch(rand.New(rand.NewPCG(1, 2)), 16)
	w.HP = w.HP[:15]
	if !panics(func() { w.Step(0, 16) }) {
		t.Error("Step ran past the end of a short column")
	}
}

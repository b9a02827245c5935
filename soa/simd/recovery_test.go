package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRecoveryEqualsPlainGo(t *testing.T) {
	forEveryRange(t, func(rng *rand.Rand, size, lo, hi int) {
		oneIn := []int{1, 2, 50}[rng.IntN(3)] // so that some blocks are all healthy
		got := Recovery{
			Condition: filled(rng, size, func() uint8 {
				if rng.IntN(oneIn) != 0 {
					return 0
				}
				return []uint8{1, 1, 2, 255}[rng.IntN(4)]
			}),
			HP:    floats(rng, size, 0, 100, 97.5, 98, 99, 100, float32(math.NaN()), float32(math.Inf(-1))),
			Wait:  filled(rng, size, func() int32 { return rng.Int32N(4) - 1 }),
			Regen: 2, MaxHP: 100,
		}
		want := got
		want.Condition, want.HP, want.Wait = slices.Clone(got.Condition), slices.Clone(got.HP), slices.Clone(got.Wait)
		got.Step(lo, hi)
		want.stepGo(lo, hi)
		sameBits(t, "hp", got.HP, want.HP)
		if !slices.Equal(got.Condition, want.Condition) || !slices.Equal(got.Wait, want.Wait) {
			t.Errorf("got conditions %v and waits %v\nwant %v and %v", got.Condition, got.Wait, want.Condition, want.Wait)
		}
	})
}

func TestRecoveryRefusesMissingRows(t *testing.T) {
	r := Recovery{Condition: make([]uint8, 32), HP: make([]float32, 32), Wait: make([]int32, 31)}
	if !panics(func() { r.Step(0, 32) }) {
		t.Error("Step ran past the end of a short column")
	}
}

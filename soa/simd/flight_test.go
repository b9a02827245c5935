package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomFlight(rng *rand.Rand, size int) *Flight {
	negativeZero := float32(math.Copysign(0, -1))
	f := &Flight{
		Mass: floats(rng, size, 1, 1000), Fuel: floats(rng, size, 0, 1, 0.25, 0, negativeZero, float32(math.NaN())), Throttle: floats(rng, size, 0, 1, 1, 0),
		Burn: 0.25, Tank: 500, Thrust: 400, Drag: 0.99, Seconds: 1.0 / 60,
	}
	for axis := range 3 {
		f.Heading[axis] = floats(rng, size, -1, 1, 0, negativeZero)
		f.Pos[axis] = floats(rng, size, -1000, 1000, 0, math.MaxFloat32)
		f.Vel[axis] = floats(rng, size, -50, 50, negativeZero, 1e-40, math.MaxFloat32)
	}
	return f
}

func (f *Flight) stepByStep(lo, hi int) {
	f.BurnFuel(lo, hi)
	f.Accelerate(lo, hi)
	f.Move(lo, hi)
}

func TestFlightEqualsPlainGo(t *testing.T) {
	t.Run("fused", func(t *testing.T) { checkFlight(t, (*Flight).Step) })
	t.Run("by steps", func(t *testing.T) { checkFlight(t, (*Flight).stepByStep) })
}

func checkFlight(t *testing.T, step func(f *Flight, lo, hi int)) {
	t.Helper()
	forEveryRange(t, func(rng *rand.Rand, size, lo, hi int) {
		got := randomFlight(rng, size)
		want := *got
		want.Fuel = slices.Clone(got.Fuel)
		for axis := range 3 {
			want.Pos[axis], want.Vel[axis] = slices.Clone(got.Pos[axis]), slices.Clone(got.Vel[axis])
		}
		step(got, lo, hi)
		want.stepGo(lo, hi)
		sameBits(t, "fuel", got.Fuel, want.Fuel)
		for axis := range 3 {
			sameBits(t, "pos", got.Pos[axis], want.Pos[axis])
			sameBits(t, "vel", got.Vel[axis], want.Vel[axis])
		}
	})
}

func TestFlightRefusesMissingRows(t *testing.T) {
	for name, step := range map[string]func(f *Flight, lo, hi int){
		"Step": (*Flight).Step, "BurnFuel": (*Flight).BurnFuel,
		"Accelerate": (*Flight).Accelerate, "Move": (*Flight).Move,
	} {
		f := randomFlight(rand.New(rand.NewPCG(1, 2)), 16)
		if !panics(func() { step(f, -8, 8) }) {
			t.Errorf("%s accepted a negative row", name)
		}
		f.Fuel, f.Vel[2] = f.Fuel[:15:15], f.Vel[2][:15:15]
		if !panics(func() { step(f, 0, 16) }) {
			t.Errorf("%s ran past the end of a short column", name)
		}
	}
}

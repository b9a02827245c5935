package simd

// A Flight is the columns and the constants of the rockets kernel. The columns
// must not overlap.
type Flight struct {
	Mass, Fuel, Throttle []float32
	Heading, Pos, Vel    [3][]float32

	Burn, Tank, Thrust, Drag, Seconds float32
}

// Step burns fuel, accelerates and moves rows lo to hi-1. It panics if a column
// lacks one of them.
func (f *Flight) Step(lo, hi int) {
	if whole := (hi - lo) &^ 7; useVectors && whole > 0 {
		f.mustHaveRows(lo, hi)
		flightVector(f, lo, lo+whole)
		lo += whole
	}
	if lo < hi {
		f.stepGo(lo, hi)
	}
}

func (f *Flight) mustHaveRows(lo, hi int) {
	last := hi - 1
	_, _, _, _ = f.Mass[lo], f.Mass[last], f.Fuel[last], f.Throttle[last]
	for axis := range 3 {
		_, _, _ = f.Heading[axis][last], f.Pos[axis][last], f.Vel[axis][last]
	}
}

func (f *Flight) stepGo(lo, hi int) {
	mass := f.Mass[lo:hi]
	n := len(mass)
	fuel, throttle := f.Fuel[lo:][:n], f.Throttle[lo:][:n]
	hx, hy, hz := f.Heading[0][lo:][:n], f.Heading[1][lo:][:n], f.Heading[2][lo:][:n]
	px, py, pz := f.Pos[0][lo:][:n], f.Pos[1][lo:][:n], f.Pos[2][lo:][:n]
	vx, vy, vz := f.Vel[0][lo:][:n], f.Vel[1][lo:][:n], f.Vel[2][lo:][:n]
	burn, tank, thrust, drag, seconds := f.Burn, f.Tank, f.Thrust, f.Drag, f.Seconds
	fly := func(heading, push, vel, pos float32) (float32, float32) {
		vel = float32(vel*drag) + float32(heading*push)
		return vel, pos + float32(vel*seconds)
	}
	for i := range n {
		left := fuel[i] - float32(throttle[i]*burn)
		if left <= 0 {
			left = tank
		}
		push := throttle[i] * thrust / (mass[i] + left)
		fuel[i] = left
		vx[i], px[i] = fly(hx[i], push, vx[i], px[i])
		vy[i], py[i] = fly(hy[i], push, vy[i], py[i])
		vz[i], pz[i] = fly(hz[i], push, vz[i], pz[i])
	}
}

package simd

// The three steps of [Flight.Step], each as a pass of its own over rows lo to hi-1.

// BurnFuel is the first step of [Flight.Step].
func (f *Flight) BurnFuel(lo, hi int) {
	if whole := (hi - lo) &^ 7; useVectors && whole > 0 {
		f.mustHaveRows(lo, hi)
		burnVector(f, lo, lo+whole)
		lo += whole
	}
	if lo < hi {
		f.burnGo(lo, hi)
	}
}

func (f *Flight) burnGo(lo, hi int) {
	fuel, burn, tank := f.Fuel[lo:hi], f.Burn, f.Tank
	for i, throttle := range f.Throttle[lo:][:len(fuel)] {
		left := fuel[i] - float32(throttle*burn)
		if left <= 0 {
			left = tank
		}
		fuel[i] = left
	}
}

// Accelerate is the second step of [Flight.Step].
func (f *Flight) Accelerate(lo, hi int) {
	if whole := (hi - lo) &^ 7; useVectors && whole > 0 {
		f.mustHaveRows(lo, hi)
		accelerateVector(f, lo, lo+whole)
		lo += whole
	}
	if lo < hi {
		f.accelerateGo(lo, hi)
	}
}

func (f *Flight) accelerateGo(lo, hi int) {
	mass := f.Mass[lo:hi]
	n := len(mass)
	fuel, throttle, thrust, drag := f.Fuel[lo:][:n], f.Throttle[lo:][:n], f.Thrust, f.Drag
	hx, hy, hz := f.Heading[0][lo:][:n], f.Heading[1][lo:][:n], f.Heading[2][lo:][:n]
	vx, vy, vz := f.Vel[0][lo:][:n], f.Vel[1][lo:][:n], f.Vel[2][lo:][:n]
	for i := range n {
		push := throttle[i] * thrust / (mass[i] + fuel[i])
		vx[i] = float32(vx[i]*drag) + float32(hx[i]*push)
		vy[i] = float32(vy[i]*drag) + float32(hy[i]*push)
		vz[i] = float32(vz[i]*drag) + float32(hz[i]*push)
	}
}

// Move is the last step of [Flight.Step].
func (f *Flight) Move(lo, hi int) {
	if whole := (hi - lo) &^ 7; useVectors && whole > 0 {
		f.mustHaveRows(lo, hi)
		moveVector(f, lo, lo+whole)
		lo += whole
	}
	if lo < hi {
		f.moveGo(lo, hi)
	}
}

func (f *Flight) moveGo(lo, hi int) {
	seconds := f.Seconds
	for axis := range 3 {
		pos := f.Pos[axis][lo:hi]
		for i, vel := range f.Vel[axis][lo:][:len(pos)] {
			pos[i] += float32(vel * seconds)
		}
	}
}

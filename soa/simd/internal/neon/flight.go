package main

// flight is Flight.stepGo for eight rockets at a time.
func flight() {
	f, lo := fieldsOf("f", "Flight"), param("lo").value()
	burn, tank, thrust := f("Burn").splat(), f("Tank").splat(), f("Thrust").splat()
	drag, seconds := f("Drag").splat(), f("Seconds").splat()
	masses, fuels, throttles := f("Mass").column(lo, 2), f("Fuel").column(lo, 2), f("Throttle").column(lo, 2)
	headings, positions, velocities := f("Heading").axes(lo), f("Pos").axes(lo), f("Vel").axes(lo)

	countDown("loop", rowsFrom(lo), 8, func() {
		comment("Burn, and refill the tanks that are empty.")
		throttle := take(throttles, 2)
		left := fsub.of(peek(fuels, 2), fmul.of(throttle, burn))
		bit.into(left, tank, fcmleZero.of(left))
		push := fdiv.of(fmul.of(throttle, thrust), fadd.of(take(masses, 2), left))

		comment("Load the rest while the division runs, and before any store.")
		var heading, pos, vel [3]vec
		for axis := range 3 {
			heading[axis], pos[axis] = take(headings[axis], 2), peek(positions[axis], 2)
			vel[axis] = fmul.of(peek(velocities[axis], 2), drag)
		}
		put(fuels, left)
		for axis := range 3 {
			comment("Accelerate and move along " + "xyz"[axis:axis+1] + ".")
			v := fadd.of(vel[axis], fmul.of(heading[axis], push))
			put(velocities[axis], v)
			put(positions[axis], fadd.of(pos[axis], fmul.of(v, seconds)))
		}
	})
}

// burnFuel is Flight.burnGo.
func burnFuel() {
	f, lo := fieldsOf("f", "Flight"), param("lo").value()
	burn, tank := f("Burn").splat(), f("Tank").splat()
	fuels, throttles := f("Fuel").column(lo, 2), f("Throttle").column(lo, 2)
	countDown("loop", rowsFrom(lo), 8, func() {
		left := fsub.of(peek(fuels, 2), fmul.of(take(throttles, 2), burn))
		put(fuels, bit.into(left, tank, fcmleZero.of(left)))
	})
}

// accelerate is Flight.accelerateGo.
func accelerate() {
	f, lo := fieldsOf("f", "Flight"), param("lo").value()
	thrust, drag := f("Thrust").splat(), f("Drag").splat()
	masses, fuels, throttles := f("Mass").column(lo, 2), f("Fuel").column(lo, 2), f("Throttle").column(lo, 2)
	headings, velocities := f("Heading").axes(lo), f("Vel").axes(lo)
	countDown("loop", rowsFrom(lo), 8, func() {
		push := fdiv.of(fmul.of(take(throttles, 2), thrust), fadd.of(take(masses, 2), take(fuels, 2)))
		for axis, vel := range velocities {
			put(vel, fadd.of(fmul.of(peek(vel, 2), drag), fmul.of(take(headings[axis], 2), push)))
		}
	})
}

// moveRockets is Flight.moveGo.
func moveRockets() {
	f, lo := fieldsOf("f", "Flight"), param("lo").value()
	seconds, positions, velocities := f("Seconds").splat(), f("Pos").axes(lo), f("Vel").axes(lo)
	countDown("loop", rowsFrom(lo), 8, func() {
		for axis, pos := range positions {
			put(pos, fadd.of(peek(pos, 2), fmul.of(take(velocities[axis], 2), seconds)))
		}
	})
}

package main

import (
	"slices"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// rocketRows is the parameters of a kernel of Flight.
type rocketRows struct {
	fields gotypes.Component
	row    reg.Register
}

func loadRocketRows() rocketRows {
	return rocketRows{b.Dereference(b.Param("f")), b.Load(b.Param("lo"), b.GP64())}
}

func (r rocketRows) column(name string) operand.Mem { return column(r.fields.Field(name), r.row, 4) }

func (r rocketRows) axes(name string) []operand.Mem {
	var all []operand.Mem
	for axis := range 3 {
		all = append(all, column(r.fields.Field(name).Index(axis), r.row, 4))
	}
	return all
}

// loop takes sixteen or eight rockets at a time. For each width, prepare emits what
// comes before the loop and returns its body.
func (r rocketRows) loop(streams []operand.Mem, prepare func(w width) (body func())) {
	fetchLines := func() {
		b.Comment("Once for each cache line. The hardware alone prefetches too late for so many streams.")
		prefetch(4, streams...)
	}
	forWideRows(r.row, func(w width) func() {
		sixteen := prepare(w)
		return func() {
			fetchLines()
			sixteen()
		}
	})
	eight := prepare(avx2)
	b.Label("loop")
	eight()
	nextRows(r.row, 8)
	b.JGE(operand.LabelRef("done"))
	fetchLines()
	eight()
	nextRows(r.row, 8)
	b.JL(operand.LabelRef("loop"))
	b.Label("done")
}

// burner, like the two below, loads the constants of a step and returns what emits it.
func (r rocketRows) burner(w width) func(fuel operand.Mem, throttle reg.Register) (left reg.Register) {
	burn, tank, zero := w.splat(r.fields.Field("Burn")), w.splat(r.fields.Field("Tank")), w.vector()
	b.VXORPS(zero.AsX(), zero.AsX(), zero.AsX())
	return func(fuel operand.Mem, throttle reg.Register) reg.Register {
		b.Comment("Burn, and refill the tanks that are empty.")
		left, tmp := w.load(fuel), w.vector()
		b.VMULPS(burn, throttle, tmp)
		b.VSUBPS(tmp, left, left)
		if w == avx512 {
			empty := b.K()
			b.VCMPPS(lessOrEqual, zero, left, empty)
			b.VBLENDMPS(tank, left, empty, left)
		} else {
			b.VCMPPS(lessOrEqual, zero, left, tmp)
			b.VBLENDVPS(tmp, tank, left, left)
		}
		b.VMOVUPS(left, fuel)
		return left
	}
}

// accelerator's step overwrites throttle and fuel, and calls then with each new velocity.
func (r rocketRows) accelerator(
	w width, mass operand.Mem, heading, vel []operand.Mem, then func(axis int, v reg.Register),
) func(throttle, fuel reg.Register) {
	thrust, drag := w.splat(r.fields.Field("Thrust")), w.splat(r.fields.Field("Drag"))
	return func(push, fuel reg.Register) {
		b.Comment("push = throttle*thrust / (mass+fuel)")
		b.VMULPS(thrust, push, push)
		b.VADDPS(mass, fuel, fuel)
		b.VDIVPS(fuel, push, push)
		for axis := range 3 {
			v, gain := w.vector(), w.vector()
			b.Commentf("Along %c.", "xyz"[axis])
			b.VMULPS(vel[axis], drag, v)
			b.VMULPS(heading[axis], push, gain)
			b.VADDPS(gain, v, v)
			b.VMOVUPS(v, vel[axis])
			then(axis, v)
		}
	}
}

// mover's step overwrites v.
func (r rocketRows) mover(w width, pos []operand.Mem) func(axis int, v reg.Register) {
	seconds := w.splat(r.fields.Field("Seconds"))
	return func(axis int, v reg.Register) {
		b.VMULPS(seconds, v, v)
		b.VADDPS(pos[axis], v, v)
		b.VMOVUPS(v, pos[axis])
	}
}

// flight is Flight.stepGo.
func flight() {
	r := loadRocketRows()
	mass, fuel, throttle := r.column("Mass"), r.column("Fuel"), r.column("Throttle")
	heading, pos, vel := r.axes("Heading"), r.axes("Pos"), r.axes("Vel")
	r.loop(slices.Concat([]operand.Mem{mass, fuel, throttle}, heading, pos, vel), func(w width) func() {
		burn, fly := r.burner(w), r.accelerator(w, mass, heading, vel, r.mover(w, pos))
		return func() {
			open := w.load(throttle)
			fly(open, burn(fuel, open))
		}
	})
}

// burnFuel is Flight.burnGo.
func burnFuel() {
	r := loadRocketRows()
	fuel, throttle := r.column("Fuel"), r.column("Throttle")
	r.loop([]operand.Mem{fuel, throttle}, func(w width) func() {
		burn := r.burner(w)
		return func() { burn(fuel, w.load(throttle)) }
	})
}

// accelerate is Flight.accelerateGo.
func accelerate() {
	r := loadRocketRows()
	mass, fuel, throttle := r.column("Mass"), r.column("Fuel"), r.column("Throttle")
	heading, vel := r.axes("Heading"), r.axes("Vel")
	r.loop(slices.Concat([]operand.Mem{mass, fuel, throttle}, heading, vel), func(w width) func() {
		step := r.accelerator(w, mass, heading, vel, func(int, reg.Register) {})
		return func() { step(w.load(throttle), w.load(fuel)) }
	})
}

// moveRockets is Flight.moveGo.
func moveRockets() {
	r := loadRocketRows()
	pos, vel := r.axes("Pos"), r.axes("Vel")
	r.loop(slices.Concat(pos, vel), func(w width) func() {
		move := r.mover(w, pos)
		return func() {
			for axis := range 3 {
				move(axis, w.load(vel[axis]))
			}
		}
	})
}

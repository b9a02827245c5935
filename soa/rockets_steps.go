package soa

// rockets, step by step: the same columns, and a short loop for each step.
//
//	burn        fuel, throttle                           8 bytes
//	accelerate  mass, fuel, throttle, heading, vel       36 bytes
//	move        pos, vel                                 24 bytes
//
// A tick uses and fetches 68 bytes per rocket, because steps share columns.

import "example.com/dodbench/scenarios"

type stepFleet struct{ *fleet }

// NewRocketsBySteps returns the form soa-steps: for each step, every rocket.
func NewRocketsBySteps(in *scenarios.Rockets) scenarios.Fleet {
	return stepFleet{newFleet(in, staggeredColumns)}
}

func (f stepFleet) Tick() {
	n := f.relaunch()
	f.burn(n)
	f.accelerate(n)
	f.move(n)
}

func (f stepFleet) burn(n int) {
	fuel, throttle := f.fuel[:n], f.throttle[:n]
	for i := range n {
		left := fuel[i] - float32(throttle[i]*scenarios.RocketBurn)
		if left <= 0 {
			left = scenarios.RocketTank
		}
		fuel[i] = left
	}
}

func (f stepFleet) accelerate(n int) {
	mass, fuel, throttle := f.mass[:n], f.fuel[:n], f.throttle[:n]
	hx, hy, hz := f.headingX[:n], f.headingY[:n], f.headingZ[:n]
	vx, vy, vz := f.velX[:n], f.velY[:n], f.velZ[:n]
	for i := range n {
		push := throttle[i] * scenarios.RocketThrust / (mass[i] + fuel[i])
		vx[i] = float32(vx[i]*scenarios.RocketDrag) + float32(hx[i]*push)
		vy[i] = float32(vy[i]*scenarios.RocketDrag) + float32(hy[i]*push)
		vz[i] = float32(vz[i]*scenarios.RocketDrag) + float32(hz[i]*push)
	}
}

func (f stepFleet) move(n int) {
	px, py, pz := f.posX[:n], f.posY[:n], f.posZ[:n]
	vx, vy, vz := f.velX[:n], f.velY[:n], f.velZ[:n]
	for i := range n {
		px[i] += float32(vx[i] * scenarios.TickSeconds)
		py[i] += float32(vy[i] * scenarios.TickSeconds)
		pz[i] += float32(vz[i] * scenarios.TickSeconds)
	}
}

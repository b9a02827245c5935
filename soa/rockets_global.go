package soa

// rockets, in global arrays that are sized for the worst case. Nothing is
// allocated, and the compiler knows where each array starts.
//
//	[mass: 4 4 4 4 ... unused][fuel: 4 4 4 4 ... unused] ...    12 arrays, end to end
//	       '- count -'
//
// A tick uses 48 bytes per rocket, and fetches 48. The price is that a program has
// one fleet, which takes the memory of the largest however small it is.

import (
	"sync/atomic"

	"example.com/dodbench/scenarios"
)

const (
	// MaxGlobalRockets is the worst case.
	MaxGlobalRockets = 1 << 17
	// GlobalRocketBytes is the size of the arrays.
	GlobalRocketBytes = 128 * rocketRoom

	// Five spare lines in each array keep them out of one cache set, as staggeredColumns does for slices.
	rocketRoom = MaxGlobalRockets + 5*64/4
)

type rocketArrays struct {
	count                        int
	mass, fuel, throttle         [rocketRoom]float32
	headingX, headingY, headingZ [rocketRoom]float32
	posX, posY, posZ             [rocketRoom]float32
	velX, velY, velZ             [rocketRoom]float32
	details                      [rocketRoom]scenarios.RocketDetails
}

var (
	globalRockets rocketArrays
	rocketsOwner  atomic.Pointer[globalFleet]
)

type globalFleet struct {
	in   *scenarios.Rockets
	tick int
	// Through a pointer, each array is one register plus a constant. By the name of a
	// global, Go would load the address of every array again for every rocket.
	*rocketArrays
}

// NewRocketsGlobal returns the form soa-global of rockets. It has a Close method, and
// panics if the last one is still open or if there are more than MaxGlobalRockets.
func NewRocketsGlobal(in *scenarios.Rockets) scenarios.Fleet {
	f := &globalFleet{in: in, rocketArrays: &globalRockets}
	if in.N > MaxGlobalRockets || !rocketsOwner.CompareAndSwap(nil, f) {
		panic("soa: the global arrays hold one fleet at a time, of up to MaxGlobalRockets")
	}
	f.count = 0
	for id := range in.N {
		_ = f.Add(in.Rocket(id)) // there is room for n
	}
	return f
}

func (f *globalFleet) Tick() {
	f.in.Relaunch(f, f.tick)
	f.tick++
	r := f.rocketArrays
	for i := range r.fuel[:r.count] {
		left := r.fuel[i] - float32(r.throttle[i]*scenarios.RocketBurn)
		if left <= 0 {
			left = scenarios.RocketTank
		}
		push := r.throttle[i] * scenarios.RocketThrust / (r.mass[i] + left)
		r.fuel[i] = left
		r.velX[i], r.posX[i] = flyAxis(r.headingX[i], push, r.velX[i], r.posX[i])
		r.velY[i], r.posY[i] = flyAxis(r.headingY[i], push, r.velY[i], r.posY[i])
		r.velZ[i], r.posZ[i] = flyAxis(r.headingZ[i], push, r.velZ[i], r.posZ[i])
	}
}

func (f *globalFleet) Add(r scenarios.Rocket) error {
	row := f.count
	if row == f.in.N {
		return scenarios.ErrFull
	}
	f.mass[row], f.fuel[row], f.throttle[row] = r.Mass, r.Fuel, r.Throttle
	f.headingX[row], f.headingY[row], f.headingZ[row] = r.Heading.X, r.Heading.Y, r.Heading.Z
	f.posX[row], f.posY[row], f.posZ[row] = r.Pos.X, r.Pos.Y, r.Pos.Z
	f.velX[row], f.velY[row], f.velZ[row] = r.Vel.X, r.Vel.Y, r.Vel.Z
	f.details[row] = r.RocketDetails
	f.count++
	return nil
}

func (f *globalFleet) Remove(row int) error {
	last := f.count - 1
	if row < 0 || row > last {
		return scenarios.ErrNoRow
	}
	f.mass[row], f.fuel[row], f.throttle[row] = f.mass[last], f.fuel[last], f.throttle[last]
	f.headingX[row], f.headingY[row], f.headingZ[row] = f.headingX[last], f.headingY[last], f.headingZ[last]
	f.posX[row], f.posY[row], f.posZ[row] = f.posX[last], f.posY[last], f.posZ[last]
	f.velX[row], f.velY[row], f.velZ[row] = f.velX[last], f.velY[last], f.velZ[last]
	f.details[row] = f.details[last]
	f.count--
	return nil
}

// Close leaves the arrays to the next fleet.
func (f *globalFleet) Close() { rocketsOwner.CompareAndSwap(f, nil) }

func (f *globalFleet) Snapshot() []scenarios.Rocket {
	asSlices := fleet{
		mass: f.mass[:], fuel: f.fuel[:], throttle: f.throttle[:],
		headingX: f.headingX[:], headingY: f.headingY[:], headingZ: f.headingZ[:],
		posX: f.posX[:], posY: f.posY[:], posZ: f.posZ[:],
		velX: f.velX[:], velY: f.velY[:], velZ: f.velZ[:],
		details: f.details[:f.count],
	}
	return asSlices.Snapshot()
}

package soa

// rockets, in global arrays that are sized for the worst case. Nothing is
// allocated, and the linker knows every address.
//
//	rocketMass  [4][4][4][4] ... [unused]    and so for each of the 12 numbers
//	             '- rocketCount -'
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

	// The linker puts the arrays end to end. Five spare lines in each keep them
	// out of one cache set, as staggeredColumns does for slices.
	rocketRoom = MaxGlobalRockets + 5*64/4
)

var (
	rocketCount int

	rocketMass, rocketFuel, rocketThrottle         [rocketRoom]float32
	rocketHeadingX, rocketHeadingY, rocketHeadingZ [rocketRoom]float32
	rocketPosX, rocketPosY, rocketPosZ             [rocketRoom]float32
	rocketVelX, rocketVelY, rocketVelZ             [rocketRoom]float32
	rocketDetails                                  [rocketRoom]scenarios.RocketDetails

	rocketsOwner atomic.Pointer[globalFleet]
)

type globalFleet struct {
	in   *scenarios.Rockets
	tick int
}

// NewRocketsGlobal returns the form soa-global of rockets. It has a Close method, and
// panics if the last one is still open or if there are more than MaxGlobalRockets.
func NewRocketsGlobal(in *scenarios.Rockets) scenarios.Fleet {
	f := &globalFleet{in: in}
	if in.N > MaxGlobalRockets || !rocketsOwner.CompareAndSwap(nil, f) {
		panic("soa: the global arrays hold one fleet at a time, of up to MaxGlobalRockets")
	}
	rocketCount = 0
	for id := range in.N {
		_ = f.Add(in.Rocket(id)) // there is room for n
	}
	return f
}

func (f *globalFleet) Tick() {
	f.in.Relaunch(f, f.tick)
	f.tick++
	for i := range rocketFuel[:rocketCount] {
		left := rocketFuel[i] - float32(rocketThrottle[i]*scenarios.RocketBurn)
		if left <= 0 {
			left = scenarios.RocketTank
		}
		push := rocketThrottle[i] * scenarios.RocketThrust / (rocketMass[i] + left)
		rocketFuel[i] = left
		rocketVelX[i], rocketPosX[i] = flyAxis(rocketHeadingX[i], push, rocketVelX[i], rocketPosX[i])
		rocketVelY[i], rocketPosY[i] = flyAxis(rocketHeadingY[i], push, rocketVelY[i], rocketPosY[i])
		rocketVelZ[i], rocketPosZ[i] = flyAxis(rocketHeadingZ[i], push, rocketVelZ[i], rocketPosZ[i])
	}
}

func (f *globalFleet) Add(r scenarios.Rocket) error {
	row := rocketCount
	if row == f.in.N {
		return scenarios.ErrFull
	}
	rocketMass[row], rocketFuel[row], rocketThrottle[row] = r.Mass, r.Fuel, r.Throttle
	rocketHeadingX[row], rocketHeadingY[row], rocketHeadingZ[row] = r.Heading.X, r.Heading.Y, r.Heading.Z
	rocketPosX[row], rocketPosY[row], rocketPosZ[row] = r.Pos.X, r.Pos.Y, r.Pos.Z
	rocketVelX[row], rocketVelY[row], rocketVelZ[row] = r.Vel.X, r.Vel.Y, r.Vel.Z
	rocketDetails[row] = r.RocketDetails
	rocketCount++
	return nil
}

func (f *globalFleet) Remove(row int) error {
	last := rocketCount - 1
	if row < 0 || row > last {
		return scenarios.ErrNoRow
	}
	rocketMass[row], rocketFuel[row], rocketThrottle[row] = rocketMass[last], rocketFuel[last], rocketThrottle[last]
	rocketHeadingX[row], rocketPosX[row], rocketVelX[row] = rocketHeadingX[last], rocketPosX[last], rocketVelX[last]
	rocketHeadingY[row], rocketPosY[row], rocketVelY[row] = rocketHeadingY[last], rocketPosY[last], rocketVelY[last]
	rocketHeadingZ[row], rocketPosZ[row], rocketVelZ[row] = rocketHeadingZ[last], rocketPosZ[last], rocketVelZ[last]
	rocketDetails[row] = rocketDetails[last]
	rocketCount--
	return nil
}

// Close leaves the arrays to the next fleet.
func (f *globalFleet) Close() { rocketsOwner.CompareAndSwap(f, nil) }

func (f *globalFleet) Snapshot() []scenarios.Rocket {
	asSlices := fleet{
		mass: rocketMass[:], fuel: rocketFuel[:], throttle: rocketThrottle[:],
		headingX: rocketHeadingX[:], headingY: rocketHeadingY[:], headingZ: rocketHeadingZ[:],
		posX: rocketPosX[:], posY: rocketPosY[:], posZ: rocketPosZ[:],
		velX: rocketVelX[:], velY: rocketVelY[:], velZ: rocketVelZ[:],
		details: rocketDetails[:rocketCount],
	}
	return asSlices.Snapshot()
}

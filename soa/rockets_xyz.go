package soa

// rockets, a column per field: vectors keep their x, y and z together.
//
//	mass, fuel, throttle  [4][4][4][4][4][4] ...
//	heading, pos, vel     [x y z][x y z] ...
//
// A tick uses 48 bytes per rocket, and fetches 48, from 6 streams at once.

import "example.com/dodbench/scenarios"

type xyzFleet struct {
	in   *scenarios.Rockets
	tick int
	// The hot columns are as long as the capacity. Six fit in one cache set, so
	// they need no staggering.
	mass, fuel, throttle []float32
	heading, pos, vel    []scenarios.Vec3
	details              []scenarios.RocketDetails
}

// NewRocketsXYZ returns the form soa-xyz of rockets.
func NewRocketsXYZ(in *scenarios.Rockets) scenarios.Fleet {
	n := in.N
	f := &xyzFleet{
		in:   in,
		mass: make([]float32, n), fuel: make([]float32, n), throttle: make([]float32, n),
		heading: make([]scenarios.Vec3, n), pos: make([]scenarios.Vec3, n), vel: make([]scenarios.Vec3, n),
		details: make([]scenarios.RocketDetails, 0, n),
	}
	for id := range n {
		_ = f.Add(in.Rocket(id)) // there is room for n
	}
	return f
}

func (f *xyzFleet) Tick() {
	f.in.Relaunch(f, f.tick)
	f.tick++
	n := len(f.details)
	mass, fuel, throttle := f.mass[:n], f.fuel[:n], f.throttle[:n]
	heading, pos, vel := f.heading[:n], f.pos[:n], f.vel[:n]
	for i := range n {
		left := fuel[i] - float32(throttle[i]*scenarios.RocketBurn)
		if left <= 0 {
			left = scenarios.RocketTank
		}
		push := throttle[i] * scenarios.RocketThrust / (mass[i] + left)
		v := vel[i].Scale(scenarios.RocketDrag).Add(heading[i].Scale(push))
		fuel[i], vel[i], pos[i] = left, v, pos[i].Add(v.Scale(scenarios.TickSeconds))
	}
}

func (f *xyzFleet) Add(r scenarios.Rocket) error {
	row := len(f.details)
	if row == cap(f.details) {
		return scenarios.ErrFull
	}
	f.mass[row], f.fuel[row], f.throttle[row] = r.Mass, r.Fuel, r.Throttle
	f.heading[row], f.pos[row], f.vel[row] = r.Heading, r.Pos, r.Vel
	f.details = append(f.details, r.RocketDetails)
	return nil
}

func (f *xyzFleet) Remove(row int) error {
	last := len(f.details) - 1
	if row < 0 || row > last {
		return scenarios.ErrNoRow
	}
	f.mass[row], f.fuel[row], f.throttle[row] = f.mass[last], f.fuel[last], f.throttle[last]
	f.heading[row], f.pos[row], f.vel[row] = f.heading[last], f.pos[last], f.vel[last]
	f.details[row] = f.details[last]
	f.details = f.details[:last]
	return nil
}

func (f *xyzFleet) Snapshot() []scenarios.Rocket {
	all := make([]scenarios.Rocket, len(f.details))
	for i := range all {
		all[i] = scenarios.Rocket{
			Mass: f.mass[i], Fuel: f.fuel[i], Throttle: f.throttle[i],
			Heading: f.heading[i], Pos: f.pos[i], Vel: f.vel[i], RocketDetails: f.details[i],
		}
	}
	return scenarios.SortRockets(all)
}

package aos

// rockets, split: the fields that a tick uses lie apart from the rest.
//
//	flights  [hot 48][hot 48][hot 48][hot 48] ...
//	details  [cold 80][cold 80][cold 80] ...
//
// A tick uses 48 bytes per rocket, and fetches 48.

import "example.com/dodbench/scenarios"

type flight struct {
	mass, fuel, throttle float32
	heading, pos, vel    scenarios.Vec3
}

type splitFleet struct {
	in      *scenarios.Rockets
	tick    int
	flights []flight
	details []scenarios.RocketDetails
}

// NewRocketsSplit returns the form aos-split of rockets.
func NewRocketsSplit(in *scenarios.Rockets) scenarios.Fleet {
	f := &splitFleet{in: in, flights: make([]flight, 0, in.N), details: make([]scenarios.RocketDetails, 0, in.N)}
	for id := range in.N {
		_ = f.Add(in.Rocket(id)) // there is room for n
	}
	return f
}

func (f *splitFleet) Tick() {
	f.in.Relaunch(f, f.tick)
	f.tick++
	flights := f.flights
	for i := range flights {
		r := &flights[i]
		r.fuel -= float32(r.throttle * scenarios.RocketBurn)
		if r.fuel <= 0 {
			r.fuel = scenarios.RocketTank
		}
		push := r.throttle * scenarios.RocketThrust / (r.mass + r.fuel)
		r.vel = r.vel.Scale(scenarios.RocketDrag).Add(r.heading.Scale(push))
		r.pos = r.pos.Add(r.vel.Scale(scenarios.TickSeconds))
	}
}

func (f *splitFleet) Add(r scenarios.Rocket) error {
	row := len(f.flights)
	if row == cap(f.flights) {
		return scenarios.ErrFull
	}
	f.flights, f.details = f.flights[:row+1], f.details[:row+1]
	hot := &f.flights[row]
	hot.mass, hot.fuel, hot.throttle = r.Mass, r.Fuel, r.Throttle
	hot.heading, hot.pos, hot.vel = r.Heading, r.Pos, r.Vel
	f.details[row] = r.RocketDetails
	return nil
}

func (f *splitFleet) Remove(row int) error {
	last := len(f.flights) - 1
	if row < 0 || row > last {
		return scenarios.ErrNoRow
	}
	f.flights[row] = f.flights[last]
	f.details[row] = f.details[last]
	f.flights, f.details = f.flights[:last], f.details[:last]
	return nil
}

func (f *splitFleet) Snapshot() []scenarios.Rocket {
	all := make([]scenarios.Rocket, len(f.flights))
	for i, r := range f.flights {
		all[i] = scenarios.Rocket{
			Mass: r.mass, Fuel: r.fuel, Throttle: r.throttle,
			Heading: r.heading, Pos: r.pos, Vel: r.vel, RocketDetails: f.details[i],
		}
	}
	return scenarios.SortRockets(all)
}

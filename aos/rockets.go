package aos

// rockets: whole records, one after another.
//
//	[hot 48|cold 80][hot 48|cold 80][hot 48|cold 80] ...
//
// A tick uses 48 bytes per rocket, and fetches 64: every other cache line.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

type fleet struct {
	in      *scenarios.Rockets
	tick    int
	rockets []scenarios.Rocket
}

// NewRockets returns the form aos of rockets: for each rocket, every step.
func NewRockets(in *scenarios.Rockets) scenarios.Fleet { return newFleet(in) }

func newFleet(in *scenarios.Rockets) *fleet {
	f := &fleet{in: in, rockets: make([]scenarios.Rocket, in.N)}
	for id := range f.rockets {
		f.rockets[id] = in.Rocket(id)
	}
	return f
}

func (f *fleet) Tick() {
	f.in.Relaunch(f, f.tick)
	f.tick++
	rockets := f.rockets
	for i := range rockets {
		r := &rockets[i]
		r.Fuel -= float32(r.Throttle * scenarios.RocketBurn)
		if r.Fuel <= 0 {
			r.Fuel = scenarios.RocketTank
		}
		push := r.Throttle * scenarios.RocketThrust / (r.Mass + r.Fuel)
		r.Vel = r.Vel.Scale(scenarios.RocketDrag).Add(r.Heading.Scale(push))
		r.Pos = r.Pos.Add(r.Vel.Scale(scenarios.TickSeconds))
	}
}

// stepFleet makes a pass for each step, and so fetches every record three times.
type stepFleet struct{ *fleet }

// NewRocketsBySteps returns the form aos-steps: for each step, every rocket.
func NewRocketsBySteps(in *scenarios.Rockets) scenarios.Fleet { return stepFleet{newFleet(in)} }

func (f stepFleet) Tick() {
	f.in.Relaunch(f.fleet, f.tick)
	f.tick++
	rockets := f.rockets
	for i := range rockets {
		r := &rockets[i]
		r.Fuel -= float32(r.Throttle * scenarios.RocketBurn)
		if r.Fuel <= 0 {
			r.Fuel = scenarios.RocketTank
		}
	}
	for i := range rockets {
		r := &rockets[i]
		push := r.Throttle * scenarios.RocketThrust / (r.Mass + r.Fuel)
		r.Vel = r.Vel.Scale(scenarios.RocketDrag).Add(r.Heading.Scale(push))
	}
	for i := range rockets {
		r := &rockets[i]
		r.Pos = r.Pos.Add(r.Vel.Scale(scenarios.TickSeconds))
	}
}

func (f *fleet) Add(r scenarios.Rocket) error {
	if len(f.rockets) == cap(f.rockets) {
		return scenarios.ErrFull
	}
	f.rockets = append(f.rockets, r)
	return nil
}

func (f *fleet) Remove(row int) error {
	last := len(f.rockets) - 1
	if row < 0 || row > last {
		return scenarios.ErrNoRow
	}
	f.rockets[row] = f.rockets[last]
	f.rockets = f.rockets[:last]
	return nil
}

func (f *fleet) Snapshot() []scenarios.Rocket {
	return scenarios.SortRockets(slices.Clone(f.rockets))
}

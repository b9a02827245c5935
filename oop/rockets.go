package oop

// rockets: a list of interface values, each pointing at one rocket.
//
//	list  [type|ptr][type|ptr][type|ptr] ...       16 bytes each
//	            |         |         |
//	heap  [hot 48|cold 80] [hot 48|cold 80] ...    128 bytes each
//
// A tick uses 16 + 48 bytes per rocket, and fetches 16 + 64.

import "example.com/dodbench/scenarios"

// A flyer is anything that a fleet can hold.
type flyer interface {
	update()
	launch(scenarios.Rocket)
	state() scenarios.Rocket
}

type rocket struct{ scenarios.Rocket }

func (r *rocket) update() {
	r.Fuel -= float32(r.Throttle * scenarios.RocketBurn)
	if r.Fuel <= 0 {
		r.Fuel = scenarios.RocketTank
	}
	push := r.Throttle * scenarios.RocketThrust / (r.Mass + r.Fuel)
	r.Vel = r.Vel.Scale(scenarios.RocketDrag).Add(r.Heading.Scale(push))
	r.Pos = r.Pos.Add(r.Vel.Scale(scenarios.TickSeconds))
}

func (r *rocket) launch(from scenarios.Rocket) { r.Rocket = from }
func (r *rocket) state() scenarios.Rocket      { return r.Rocket }

type fleet struct {
	in   *scenarios.Rockets
	tick int
	// Removed objects wait between the length and the capacity to be used
	// again, so that churn makes no garbage.
	flyers []flyer
}

// NewRockets returns the forms oop and oop-aged of rockets.
func NewRockets(in *scenarios.Rockets, heap Heap) scenarios.Fleet { return newFleet(in, heap) }

func newFleet(in *scenarios.Rockets, heap Heap) *fleet {
	f := &fleet{in: in, flyers: make([]flyer, in.N)}
	for _, id := range heap.birthOrder(in.Seed, in.N) {
		f.flyers[id] = &rocket{in.Rocket(int(id))}
	}
	return f
}

func (f *fleet) Tick() {
	f.in.Relaunch(f, f.tick)
	f.tick++
	for _, flyer := range f.flyers {
		flyer.update()
	}
}

func (f *fleet) Add(r scenarios.Rocket) error {
	n := len(f.flyers)
	if n == cap(f.flyers) {
		return scenarios.ErrFull
	}
	f.flyers = f.flyers[:n+1]
	f.flyers[n].launch(r)
	return nil
}

func (f *fleet) Remove(row int) error {
	last := len(f.flyers) - 1
	if row < 0 || row > last {
		return scenarios.ErrNoRow
	}
	f.flyers[row], f.flyers[last] = f.flyers[last], f.flyers[row]
	f.flyers = f.flyers[:last]
	return nil
}

func (f *fleet) Snapshot() []scenarios.Rocket {
	all := make([]scenarios.Rocket, len(f.flyers))
	for i, flyer := range f.flyers {
		all[i] = flyer.state()
	}
	return scenarios.SortRockets(all)
}

package aos

// rockets, with a tick's relaunches as a batch. Each launch would take the last row and
// then fill the next gap, so it goes straight to that gap.
//
//	rows     [7][2][5] ...
//	rockets  [. . a . . b . last . .  c]
//
// A tick uses the bytes of aos. A relaunch copies one record.

import "example.com/dodbench/scenarios"

type batchedFleet struct{ *fleet }

// NewRocketsBatched returns the form aos-batched of rockets.
func NewRocketsBatched(in *scenarios.Rockets) scenarios.Fleet { return batchedFleet{newFleet(in)} }

func (f batchedFleet) Tick() {
	f.relaunch()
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

func (f batchedFleet) relaunch() {
	rows, first := f.in.Relaunches(f.tick)
	if len(rows) == 0 || len(f.rockets) < f.in.N { // a fleet that is not full may lack a row
		f.in.Relaunch(f.fleet, f.tick)
		return
	}
	rockets, last := f.rockets, len(f.rockets)-1
	rockets[rows[0]] = rockets[last]
	for i := range rows {
		to := &rockets[last]
		if i+1 < len(rows) {
			to = &rockets[rows[i+1]]
		}
		r, id := f.in.Launch(first + i)
		*to = *r
		to.ID = id
	}
}

package scenarios

import (
	"cmp"
	"errors"
	"math"
	"slices"
)

// The rules of rockets. A tick first relaunches some rockets (see
// [Rockets.Relaunch]) and then takes every rocket through three steps:
//
//	burn        fuel -= throttle*RocketBurn; an empty tank is refilled
//	accelerate  vel = vel*RocketDrag + heading*(throttle*RocketThrust/(mass+fuel))
//	move        pos += vel*TickSeconds
//
// Refilling and drag keep the work steady: speeds settle, and never reach zero.
const (
	TickSeconds  float32 = 1.0 / 60
	RocketBurn   float32 = 0.25 // fuel per tick at full throttle
	RocketTank   float32 = 500
	RocketThrust float32 = 400 // momentum per tick at full throttle
	RocketDrag   float32 = 0.99
)

// A Rocket is 128 bytes, of which a tick uses the first 48.
type Rocket struct {
	Mass, Fuel, Throttle float32
	Heading, Pos, Vel    Vec3
	RocketDetails
}

// RocketDetails is the cold data: other systems of a game use it, flight does not.
type RocketDetails struct {
	ID, Owner, Model, Paint uint32
	Transform               [16]float32
}

// A Fleet is a form of rockets. Its capacity is the n that it starts with.
type Fleet interface {
	Form[[]Rocket]
	// Add puts r in a new last row, or returns ErrFull.
	Add(r Rocket) error
	// Remove moves the last rocket into row, or returns ErrNoRow.
	Remove(row int) error
}

// The errors of a Fleet.
var (
	ErrFull  = errors.New("the fleet is at its fixed capacity")
	ErrNoRow = errors.New("the fleet has no such row")
)

var rocketChurn = Param{Key: "churn", Doc: "rockets replaced per tick", Unit: "%", Max: 100}

// RocketParams returns the parameters of rockets.
func RocketParams() []Param { return []Param{rocketChurn} }

// Rockets is the input of the rockets scenario.
type Rockets struct {
	N    int
	Seed uint64

	launchesPerTick float64
	retired         []uint32 // the rows to retire, as a long cycle
	cycle           int
	launchPads      [LaunchPads]Rocket // what replaces them
}

// NewRockets builds the input that c selects.
func NewRockets(c Config) (*Rockets, error) {
	if err := c.Check(RocketParams()); err != nil {
		return nil, err
	}
	in := &Rockets{N: c.N, Seed: c.Seed, launchesPerTick: float64(c.N) * c.value(rocketChurn) / 100}
	if in.launchesPerTick == 0 {
		return in, nil
	}
	d := newDice(c.Seed, -3, 0)
	in.cycle = max(1<<16, 2*c.N)
	in.retired = make([]uint32, in.cycle)
	for i := range in.retired {
		in.retired[i] = uint32(d.below(c.N))
	}
	// A tick that runs over the end of the cycle still gets one slice.
	in.retired = append(in.retired, in.retired[:int(in.launchesPerTick)+1]...)
	for i := range in.launchPads {
		in.launchPads[i] = in.Rocket(c.N + i)
	}
	return in, nil
}

// LaunchPads is how many launches differ in more than their ids. They stay in the first-level cache.
const LaunchPads = 16

// Rocket returns the rocket that starts in row id.
func (in *Rockets) Rocket(id int) Rocket {
	d := newDice(in.Seed, -2, id)
	r := Rocket{
		Mass:     d.between(100, 1000),
		Fuel:     d.between(1, RocketTank),
		Throttle: d.between(0.1, 1),
		Heading:  d.heading(),
		Pos:      d.point(1000),
	}
	r.Vel = r.Heading.Scale(d.between(1, 20))
	r.ID, r.Owner, r.Model, r.Paint = uint32(id), uint32(d.below(8)), uint32(d.below(32)), d.bits()
	r.Transform = [16]float32{0: 1, 5: 1, 10: 1, 12: r.Pos.X, 13: r.Pos.Y, 14: r.Pos.Z, 15: 1}
	return r
}

// heading returns a unit vector with no component near zero, where drag would
// wear a velocity down to a denormal.
func (d *dice) heading() Vec3 {
	away := func(x float32) float32 { return x + float32(math.Copysign(0.05, float64(x))) }
	p := d.point(1)
	p = Vec3{away(p.X), away(p.Y), away(p.Z)}
	return p.Scale(1 / float32(math.Sqrt(float64(p.Dot(p)))))
}

// Relaunches returns the rows that a tick retires, in order, and the number of the
// launch that follows the first of them. The caller must not change the rows.
func (in *Rockets) Relaunches(tick int) (rows []uint32, first int) {
	first, end := int(float64(tick)*in.launchesPerTick), int(float64(tick+1)*in.launchesPerTick)
	if first == end {
		return nil, first
	}
	return in.retired[first%in.cycle:][:end-first], first
}

// Launch returns the rocket of a launch, which the caller must not change, and the id to give it.
func (in *Rockets) Launch(launch int) (r *Rocket, id uint32) {
	return &in.launchPads[uint(launch)%LaunchPads], uint32(in.N + launch)
}

// Relaunch is the upkeep of one tick: it removes that tick's share of rockets
// from f, and adds a new one for each.
func (in *Rockets) Relaunch(f Fleet, tick int) {
	rows, first := in.Relaunches(tick)
	for i, row := range rows {
		if f.Remove(int(row)) == nil {
			pad, id := in.Launch(first + i)
			r := *pad
			r.ID = id
			_ = f.Add(r) // the removal has made room
		}
	}
}

// SortRockets puts a snapshot in order of id, and returns it.
func SortRockets(rockets []Rocket) []Rocket {
	slices.SortFunc(rockets, func(a, b Rocket) int { return cmp.Compare(a.ID, b.ID) })
	return rockets
}

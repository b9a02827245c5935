package soa

// rockets: a column for every number.
//
//	mass  [4][4][4][4] ...     headingX, headingY, headingZ
//	fuel  [4][4][4][4] ...     posX, posY, posZ
//	...                        velX, velY, velZ
//
// A tick uses 48 bytes per rocket, and fetches 48, from 12 streams at once.

import "example.com/dodbench/scenarios"

// The hot columns of a fleet.
const (
	colMass = iota
	colFuel
	colThrottle
	colHeadingX
	colHeadingY
	colHeadingZ
	colPosX
	colPosY
	colPosZ
	colVelX
	colVelY
	colVelZ
	rocketColumns
)

type fleet struct {
	in      *scenarios.Rockets
	tick    int
	hot     [rocketColumns][]float32 // as long as the capacity
	details []scenarios.RocketDetails
}

// NewRockets returns the form soa of rockets: for each rocket, every step.
func NewRockets(in *scenarios.Rockets) scenarios.Fleet { return newFleet(in, staggeredColumns) }

// NewRocketsAligned returns the form soa-aligned: the same code, on columns
// that compete for one cache set.
func NewRocketsAligned(in *scenarios.Rockets) scenarios.Fleet { return newFleet(in, alignedColumns) }

func newFleet(in *scenarios.Rockets, columns func(count, n int) [][]float32) *fleet {
	f := &fleet{in: in, details: make([]scenarios.RocketDetails, 0, in.N)}
	copy(f.hot[:], columns(rocketColumns, in.N))
	for id := range in.N {
		_ = f.Add(in.Rocket(id)) // there is room for n
	}
	return f
}

// relaunch does the tick's upkeep, and returns the number of rockets.
func (f *fleet) relaunch() int {
	f.in.Relaunch(f, f.tick)
	f.tick++
	return len(f.details)
}

func (f *fleet) Tick() {
	n := f.relaunch()
	// Cutting every column to one length lets the compiler drop the bounds checks.
	mass, fuel, throttle := f.hot[colMass][:n], f.hot[colFuel][:n], f.hot[colThrottle][:n]
	hx, hy, hz := f.hot[colHeadingX][:n], f.hot[colHeadingY][:n], f.hot[colHeadingZ][:n]
	px, py, pz := f.hot[colPosX][:n], f.hot[colPosY][:n], f.hot[colPosZ][:n]
	vx, vy, vz := f.hot[colVelX][:n], f.hot[colVelY][:n], f.hot[colVelZ][:n]
	for i := range n {
		left := fuel[i] - float32(throttle[i]*scenarios.RocketBurn)
		if left <= 0 {
			left = scenarios.RocketTank
		}
		push := throttle[i] * scenarios.RocketThrust / (mass[i] + left)
		fuel[i] = left
		vx[i], px[i] = flyAxis(hx[i], push, vx[i], px[i])
		vy[i], py[i] = flyAxis(hy[i], push, vy[i], py[i])
		vz[i], pz[i] = flyAxis(hz[i], push, vz[i], pz[i])
	}
}

// flyAxis accelerates and moves along one axis. The compiler inlines it.
func flyAxis(heading, push, vel, pos float32) (newVel, newPos float32) {
	vel = float32(vel*scenarios.RocketDrag) + float32(heading*push)
	return vel, pos + float32(vel*scenarios.TickSeconds)
}

func (f *fleet) Add(r scenarios.Rocket) error {
	row := len(f.details)
	if row == cap(f.details) {
		return scenarios.ErrFull
	}
	hot := &f.hot
	hot[colMass][row], hot[colFuel][row], hot[colThrottle][row] = r.Mass, r.Fuel, r.Throttle
	hot[colHeadingX][row], hot[colHeadingY][row], hot[colHeadingZ][row] = r.Heading.X, r.Heading.Y, r.Heading.Z
	hot[colPosX][row], hot[colPosY][row], hot[colPosZ][row] = r.Pos.X, r.Pos.Y, r.Pos.Z
	hot[colVelX][row], hot[colVelY][row], hot[colVelZ][row] = r.Vel.X, r.Vel.Y, r.Vel.Z
	f.details = append(f.details, r.RocketDetails)
	return nil
}

// Remove touches a line of every column: this is where columns lose.
func (f *fleet) Remove(row int) error {
	last := len(f.details) - 1
	if row < 0 || row > last {
		return scenarios.ErrNoRow
	}
	for _, column := range &f.hot {
		column[row] = column[last]
	}
	f.details[row] = f.details[last]
	f.details = f.details[:last]
	return nil
}

func (f *fleet) Snapshot() []scenarios.Rocket {
	all := make([]scenarios.Rocket, len(f.details))
	for i := range all {
		vec := func(x int) scenarios.Vec3 {
			return scenarios.Vec3{X: f.hot[x][i], Y: f.hot[x+1][i], Z: f.hot[x+2][i]}
		}
		all[i] = scenarios.Rocket{
			Mass: f.hot[colMass][i], Fuel: f.hot[colFuel][i], Throttle: f.hot[colThrottle][i],
			Heading: vec(colHeadingX), Pos: vec(colPosX), Vel: vec(colVelX), RocketDetails: f.details[i],
		}
	}
	return scenarios.SortRockets(all)
}

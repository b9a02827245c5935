package soa

// rockets, with a tick's relaunches as a batch: for each column, every relaunch. A removal
// and an addition come to this: the last row fills the gap, and a new one becomes the last.
//
//	rows   [7][2][5] ...
//	mass   [. . a . . b . last . .  c]    then fuel, and so on
//
// A tick uses the bytes of soa. There, each relaunch touches a line of 13 columns; here
// one column stays in the cache until all are done.

import "example.com/dodbench/scenarios"

type batchedFleet struct {
	*fleet
	launched [12][scenarios.LaunchPads]float32 // by column and pad
}

// NewRocketsBatched returns the form soa-batched of rockets.
func NewRocketsBatched(in *scenarios.Rockets) scenarios.Fleet {
	f := &batchedFleet{fleet: newFleet(in, staggeredColumns)}
	for pad := range scenarios.LaunchPads {
		r, _ := in.Launch(pad)
		for column, value := range [12]float32{
			r.Mass, r.Fuel, r.Throttle, r.Heading.X, r.Heading.Y, r.Heading.Z,
			r.Pos.X, r.Pos.Y, r.Pos.Z, r.Vel.X, r.Vel.Y, r.Vel.Z,
		} {
			f.launched[column][pad] = value
		}
	}
	return f
}

func (f *batchedFleet) Tick() {
	f.relaunchByColumn()
	f.tick++
	n := len(f.details)
	mass, fuel, throttle := f.mass[:n], f.fuel[:n], f.throttle[:n]
	hx, hy, hz := f.headingX[:n], f.headingY[:n], f.headingZ[:n]
	px, py, pz := f.posX[:n], f.posY[:n], f.posZ[:n]
	vx, vy, vz := f.velX[:n], f.velY[:n], f.velZ[:n]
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

func (f *batchedFleet) relaunchByColumn() {
	rows, first := f.in.Relaunches(f.tick)
	if len(rows) == 0 || len(f.details) < f.in.N { // a fleet that is not full may lack a row
		f.in.Relaunch(f.fleet, f.tick)
		return
	}
	for column, values := range [12][]float32{
		f.mass, f.fuel, f.throttle, f.headingX, f.headingY, f.headingZ,
		f.posX, f.posY, f.posZ, f.velX, f.velY, f.velZ,
	} {
		relaunchColumn(values, rows, first, &f.launched[column])
	}
	f.relaunchDetails(rows, first)
}

func relaunchColumn(values []float32, rows []uint32, first int, launched *[scenarios.LaunchPads]float32) {
	last := values[len(values)-1]
	for i, row := range rows {
		values[row], last = last, launched[uint(first+i)%scenarios.LaunchPads]
	}
	values[len(values)-1] = last
}

// relaunchDetails gives each gap the launch before its own, which is what the last row would hold.
func (f *batchedFleet) relaunchDetails(rows []uint32, first int) {
	details, last := f.details, len(f.details)-1
	details[rows[0]] = details[last]
	for i := range rows {
		to := &details[last]
		if i+1 < len(rows) {
			to = &details[rows[i+1]]
		}
		r, id := f.in.Launch(first + i)
		*to = r.RocketDetails
		to.ID = id
	}
}

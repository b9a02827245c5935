package soa

// rockets, with vectors: the same columns, eight rockets at a time (sixteen with AVX-512).
//
//	posX  [0 1 2 3 4 5 6 7][8 9 ...
//	velX  [0 1 2 3 4 5 6 7][8 9 ...
//	       '- one register -'
//
// A tick uses 48 bytes per rocket, and fetches 48.
// The hot loop is Flight.Step in simd/flight.go.

import (
	"example.com/dodbench/internal/pool"
	"example.com/dodbench/scenarios"
	"example.com/dodbench/soa/simd"
)

type vectorFleet struct {
	*fleet
	flight simd.Flight
}

// NewRocketsSIMD returns the form soa-simd of rockets.
func NewRocketsSIMD(in *scenarios.Rockets) scenarios.Fleet { return newVectorFleet(in) }

func newVectorFleet(in *scenarios.Rockets) *vectorFleet {
	f := newFleet(in, staggeredColumns)
	return &vectorFleet{f, simd.Flight{
		Mass: f.mass, Fuel: f.fuel, Throttle: f.throttle,
		Heading: [3][]float32{f.headingX, f.headingY, f.headingZ},
		Pos:     [3][]float32{f.posX, f.posY, f.posZ},
		Vel:     [3][]float32{f.velX, f.velY, f.velZ},

		Burn: scenarios.RocketBurn, Tank: scenarios.RocketTank, Thrust: scenarios.RocketThrust,
		Drag: scenarios.RocketDrag, Seconds: scenarios.TickSeconds,
	}}
}

func (f *vectorFleet) Tick() { f.flight.Step(0, f.relaunch()) }

// rocketsPerWorker is the least work that repays handing it to another core.
const rocketsPerWorker = 4096

// parallelFleet gives each core one range of the rows.
type parallelFleet struct {
	*vectorFleet
	workers *pool.Pool
	parts   int
	flyPart func(part int)
}

// NewRocketsParallel returns the form soa-par of rockets. It has a Close method.
func NewRocketsParallel(in *scenarios.Rockets) scenarios.Fleet {
	f := &parallelFleet{vectorFleet: newVectorFleet(in), workers: pool.New(0)}
	f.flyPart = func(part int) { f.flight.Step(pool.Span(len(f.details), f.parts, part)) }
	return f
}

func (f *parallelFleet) Tick() {
	f.parts = f.workers.Parts(f.relaunch(), rocketsPerWorker)
	f.workers.Run(f.parts, f.flyPart)
}

func (f *parallelFleet) Close() { f.workers.Close() }

package soa

// rockets, step by step with vectors. A C compiler vectorizes loops as short as
// these by itself, which is the usual reason to write them so.
//
//	burn        fuel, throttle                      [0 1 2 3 4 5 6 7][8 9 ...
//	accelerate  mass, fuel, throttle, heading, vel  [0 1 2 3 4 5 6 7][8 9 ...
//	move        pos, vel                            [0 1 2 3 4 5 6 7][8 9 ...
//
// A tick uses and fetches 68 bytes per rocket. The hot loops are in simd/flight_steps.go.

import "example.com/dodbench/scenarios"

type vectorStepFleet struct{ *vectorFleet }

// NewRocketsByStepsSIMD returns the form soa-steps-simd of rockets.
func NewRocketsByStepsSIMD(in *scenarios.Rockets) scenarios.Fleet {
	return vectorStepFleet{newVectorFleet(in)}
}

func (f vectorStepFleet) Tick() {
	n := f.relaunch()
	f.flight.BurnFuel(0, n)
	f.flight.Accelerate(0, n)
	f.flight.Move(0, n)
}

package ecs

import "example.com/dodbench/dod/internal/steps"

// This file implements steps.Schedule, which has the contracts.

func init() { steps.OpenSchedule = func(s any) any { return stepwise{s.(*Schedule)} } }

type stepwise struct{ *Schedule }

func (s stepwise) Visit(visit func(string, *Commands), names ...string) {
	s.choose(names)
	s.visit = visit
	s.runPhases()
}

func (s stepwise) Drain(take func(string, *Commands)) { s.drain(take) }

package actor

import (
	"example.com/dodbench/dod/ecs"
	"example.com/dodbench/dod/internal/steps"
)

// This file implements steps.Actors, which has the contracts.

func init() { steps.OpenActors = func(w any) any { return stepwise{w.(*World)} } }

type stepwise struct{ *World }

func (w stepwise) Update(systems ...string) error {
	return w.step(func() error {
		w.schedule.Update(systems...)
		return nil
	})
}

func (w stepwise) End(take func(string, *ecs.Commands)) error {
	return w.step(func() error {
		if err := w.deliver(); err != nil {
			return err
		}
		w.turns.Drain(take)
		return nil
	})
}

package catalog

import (
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/scenarios"
)

// A World is a running form of any scenario.
type World struct {
	Form     interface{ Tick() }
	Snapshot func() any

	constructor any // the function that built the form
}

// Close ends the goroutines of a form that has some.
func (w World) Close() {
	if c, ok := w.Form.(interface{ Close() }); ok {
		c.Close()
	}
}

// Advance runs some ticks.
func (w World) Advance(ticks int) {
	for range ticks {
		w.Form.Tick()
	}
}

// A Builder makes a scenario's input and returns the function that builds a form
// on it. The two steps are apart so that a form's own memory can be measured.
type Builder func(scenarios.Config) (start func() World, err error)

// build joins a scenario's constructor to a form's.
func build[In any, F scenarios.Form[State], State any](input func(scenarios.Config) (In, error), form func(In) F) Builder {
	return func(c scenarios.Config) (func() World, error) {
		in, err := input(c)
		if err != nil {
			return nil, err
		}
		return func() World {
			f := form(in)
			return World{Form: f, Snapshot: func() any { return f.Snapshot() }, constructor: form}
		}, nil
	}
}

// with fixes the second argument of a form's constructor, such as its heap.
func with[In, Option, F any](form func(In, Option) F, option Option) func(In) F {
	return func(in In) F { return form(in, option) }
}

// seedKey sets the seed of any scenario's input.
const seedKey = "seed"

// Config returns the input that a point stands for.
func Config(p suite.Point) scenarios.Config {
	c := scenarios.Config{N: p.N, Seed: 1, Set: map[string]float64{}}
	for _, s := range p.Input().Set {
		if s.Key == seedKey {
			c.Seed = uint64(s.Value)
		} else {
			c.Set[s.Key] = s.Value
		}
	}
	return c
}

package arena

import "example.com/dodbench/scenarios"

// A Frame is the stages of a tick. A form that embeds one is [scenarios.Staged].
type Frame []scenarios.Stage

// NewFrame names the ten stages of the rules.
func NewFrame(move, grid, damage, pickups, regenerate, sense, think, steer, shoot, life func()) Frame {
	return Frame{
		{Name: "move", Run: move}, {Name: "grid", Run: grid}, {Name: "damage", Run: damage},
		{Name: "pickups", Run: pickups}, {Name: "regenerate", Run: regenerate}, {Name: "sense", Run: sense},
		{Name: "think", Run: think}, {Name: "steer", Run: steer}, {Name: "shoot", Run: shoot}, {Name: "life", Run: life},
	}
}

// Stages returns the stages in order.
func (f Frame) Stages() []scenarios.Stage { return f }

// Tick runs every stage.
func (f Frame) Tick() {
	for _, stage := range f {
		stage.Run()
	}
}

// SmallestSquad is the fewest fighters for which a parallel form takes another core.
const SmallestSquad = 1024

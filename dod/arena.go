package dod

// arena: entities, components and a schedule of systems, which are in
// internal/forms/arena/systems. Being dead is a component, so no system tests for it.
//
//	fighter  Position Velocity Badge Senses Body Gun Intent Record Looks [Dead]
//	bullet   Position Velocity Shot Target
//	pickup   Station [Taken]
//
// A stage fetches the components that it names, 12 to 76 bytes of a fighter.
// Births and deaths wait for the stage "sync", which ends the tick.

import (
	"example.com/dodbench/dod/ecs"
	"example.com/dodbench/internal/forms/arena"
	"example.com/dodbench/internal/forms/arena/systems"
	"example.com/dodbench/scenarios"
)

type battle struct {
	*ecs.Schedule // Tick lets systems of different stages run side by side
	world         *ecs.World
}

// NewArena returns the forms ecs-archetype, ecs-sparse and ecs-bitset of arena.
func NewArena(in *scenarios.Arena, storage ecs.Storage) scenarios.Form[scenarios.ArenaState] {
	return newBattle(in, storage, 1)
}

// NewArenaParallel returns the form ecs-par of arena, which must be closed.
func NewArenaParallel(in *scenarios.Arena) scenarios.Form[scenarios.ArenaState] {
	return newBattle(in, ecs.Archetype, 0)
}

func newBattle(in *scenarios.Arena, storage ecs.Storage, workers int) *battle {
	world := ecs.NewWorld(storage)
	systems.Populate(world, in)
	schedule, err := ecs.NewSchedule(world, workers, systems.For(in, storage)...)
	if err != nil {
		panic(err) // no input changes what the systems declare
	}
	return &battle{schedule, world}
}

func (b *battle) Stages() []scenarios.Stage {
	run := func(names ...string) func() { return func() { b.Update(names...) } }
	frame := arena.NewFrame(run("move"), run("grid"), run("collide", "damage"), run("pickups"), run("regenerate"),
		run("sense"), run("think"), run("steer"), run("shoot"), run("respawn", "life"))
	return append(frame, scenarios.Stage{Name: "sync", Run: func() { b.Sync() }})
}

func (b *battle) Snapshot() scenarios.ArenaState { return systems.Snapshot(b.world) }

// Package steps lets one library of ours take another's tick apart: package actor
// that of an ecs.Schedule, and package decas that of an actor.World. Neither of
// the two has to export anything for it.
//
// Commands stands for *ecs.Commands, which cannot be named here because ecs
// imports this package.
package steps

// Package ecs sets the first, and package actor the second.
var (
	OpenSchedule func(schedule any) any
	OpenActors   func(world any) any
)

// A Schedule is the hidden side of an *ecs.Schedule.
type Schedule[Commands any] interface {
	// Visit is like the schedule's Update, but calls visit once for each system in
	// place of its job, whatever its Grain. So visit may do what that system
	// declared, and never runs beside a visit that conflicts with it. A system may be
	// visited before and after its update; its commands keep the order in which
	// they were recorded.
	Visit(visit func(system string, later Commands), names ...string)
	// Drain stands in for Sync. It passes take each buffer that holds commands, in
	// the order in which Sync would apply them, and empties it when take returns.
	// How a system's commands are spread over buffers depends on the number of workers.
	Drain(take func(system string, waiting Commands))
}

// OfSchedule opens an *ecs.Schedule.
func OfSchedule[Commands any](schedule any) Schedule[Commands] {
	return OpenSchedule(schedule).(Schedule[Commands])
}

// Actors is the hidden side of an *actor.World that gets no mail from outside.
// After an error the world has stopped.
type Actors[Commands any] interface {
	// Update runs the named systems, or all if none is named. A tick may call it
	// several times, but runs each system at most once.
	Update(systems ...string) error
	// End ends a tick. It has the systems handle its events, and passes take their
	// changes of structure, as [Schedule.Drain] does.
	End(take func(system string, changes Commands)) error
}

// OfActors opens an *actor.World.
func OfActors[Commands any](world any) Actors[Commands] { return OpenActors(world).(Actors[Commands]) }

package systems

import (
	"example.com/dodbench/dod/ecs"
	"example.com/dodbench/scenarios"
)

// grain is the size of a part: a few microseconds of the lightest system.
const grain = 1024

// rules gives the systems their read-only input. Its methods are their Setups.
//
// A system that visits every fighter or every bullet has its loop twice, because
// neither is the faster on all storages: chunks where they are long, and pages elsewhere.
type rules struct {
	in      *scenarios.Arena
	byChunk bool
}

// All returns the systems of a tick, in order. Each is named for its stage of
// the rules, but for two stages that take two: "collide" is the first half of
// damage and "respawn" the first half of life.
//
// Those without a grain write to entities other than the ones they visit, or
// have too little to do.
//
// They loop by pages, which is fast on every storage.
func All(in *scenarios.Arena) []ecs.System { return rules{in: in}.systems() }

// For is like [All], but with the loops that are fastest on one storage.
func For(in *scenarios.Arena, storage ecs.Storage) []ecs.System {
	return rules{in, storage == ecs.Archetype}.systems()
}

func (r rules) systems() []ecs.System {
	type list = []ecs.Type
	var (
		pos, vel, index      = ecs.TypeOf[Position](), ecs.TypeOf[Velocity](), ecs.TypeOf[Index]()
		badge, senses, body  = ecs.TypeOf[Badge](), ecs.TypeOf[Senses](), ecs.TypeOf[Body]()
		gun, intent, record  = ecs.TypeOf[Gun](), ecs.TypeOf[Intent](), ecs.TypeOf[Record]()
		dead, station, taken = ecs.TypeOf[Dead](), ecs.TypeOf[Station](), ecs.TypeOf[Taken]()
		shot, target         = ecs.TypeOf[Shot](), ecs.TypeOf[Target]()
	)
	return []ecs.System{
		{Name: "move", Setup: r.move, Grain: grain, Access: ecs.Access{Reads: list{vel, dead}, Writes: list{pos}}},
		{Name: "grid", Setup: r.file, Access: ecs.Access{Reads: list{pos, badge, dead}, Writes: list{index}}},
		{Name: "collide", Setup: r.collide, Grain: grain, Access: ecs.Access{Reads: list{index, pos}, Writes: list{shot, target}, Destroys: true}},
		{Name: "damage", Setup: r.damage, Access: ecs.Access{Reads: list{index, shot, target}, Writes: list{body, record}}},
		{Name: "pickups", Setup: supply, Access: ecs.Access{Reads: list{index, station}, Writes: list{taken, body, gun}}},
		{Name: "regenerate", Setup: r.regenerate, Grain: grain, Access: ecs.Access{Reads: list{dead}, Writes: list{body}}},
		{Name: "sense", Setup: r.sense, Grain: grain, Access: ecs.Access{Reads: list{index, pos, badge, dead}, Writes: list{senses}}},
		{Name: "think", Setup: r.think, Grain: grain, Access: ecs.Access{Reads: list{badge, pos, senses, body, gun, dead}, Writes: list{intent}}},
		{Name: "steer", Setup: r.steer, Grain: grain, Access: ecs.Access{Reads: list{intent, senses, dead}, Writes: list{vel}}},
		{Name: "shoot", Setup: r.shoot, Grain: grain, Access: ecs.Access{
			Reads: list{badge, intent, senses, dead}, Writes: list{gun, pos, vel, shot, target}, Creates: true,
		}},
		{Name: "respawn", Setup: r.respawn, Grain: grain, Access: ecs.Access{Reads: list{badge, record}, Writes: list{dead, pos, vel, body, gun}}},
		{Name: "life", Setup: r.die, Grain: grain, Access: ecs.Access{Reads: list{body}, Writes: list{dead, record}}},
	}
}

// living returns the query for those with the components that are not dead.
func living(s *ecs.Subject, required ...ecs.Handle) ecs.Query {
	return s.Query(required...).Without(ecs.Read[Dead](s))
}

// indexOf returns the function that gets the world's one Index.
func indexOf(s *ecs.Subject) func() Index {
	index := ecs.Read[Index](s)
	holders := s.Query(index)
	return func() (found Index) {
		for e := range holders.Entities() {
			found, _ = index.Get(e)
			break
		}
		return found
	}
}

package systems

import (
	"example.com/dodbench/dod/ecs"
	"example.com/dodbench/scenarios"
)

// grain is the size of a part: a few microseconds of the lightest system.
const grain = 1024

// rules gives the systems their read-only input. Its methods are their Setups.
type rules struct{ in *scenarios.Arena }

// All returns the systems of a tick, in order. Each is named for its stage of
// the rules, but for two stages that take two: "collide" is the first half of
// damage and "respawn" the first half of life.
//
// Those without a grain write to entities other than the ones they visit, or
// have too little to do.
func All(in *scenarios.Arena) []ecs.System {
	type list = []ecs.Type
	var (
		r                    = rules{in}
		pos, vel, index      = ecs.TypeOf[Position](), ecs.TypeOf[Velocity](), ecs.TypeOf[Index]()
		badge, senses, body  = ecs.TypeOf[Badge](), ecs.TypeOf[Senses](), ecs.TypeOf[Body]()
		gun, intent, record  = ecs.TypeOf[Gun](), ecs.TypeOf[Intent](), ecs.TypeOf[Record]()
		dead, station, taken = ecs.TypeOf[Dead](), ecs.TypeOf[Station](), ecs.TypeOf[Taken]()
		shot, target         = ecs.TypeOf[Shot](), ecs.TypeOf[Target]()
	)
	return []ecs.System{
		{Name: "move", Setup: r.move, Grain: grain, Access: ecs.Access{Reads: list{vel, dead}, Writes: list{pos}}},
		{Name: "grid", Setup: file, Access: ecs.Access{Reads: list{pos, badge, dead}, Writes: list{index}}},
		{Name: "collide", Setup: collide, Grain: grain, Access: ecs.Access{Reads: list{index, pos}, Writes: list{shot, target}, Destroys: true}},
		{Name: "damage", Setup: damage, Access: ecs.Access{Reads: list{index, shot, target}, Writes: list{body, record}}},
		{Name: "pickups", Setup: supply, Access: ecs.Access{Reads: list{index, station}, Writes: list{taken, body, gun}}},
		{Name: "regenerate", Setup: regenerate, Grain: grain, Access: ecs.Access{Reads: list{dead}, Writes: list{body}}},
		{Name: "sense", Setup: sense, Grain: grain, Access: ecs.Access{Reads: list{index, pos, badge, dead}, Writes: list{senses}}},
		{Name: "think", Setup: r.think, Grain: grain, Access: ecs.Access{Reads: list{badge, pos, senses, body, gun, dead}, Writes: list{intent}}},
		{Name: "steer", Setup: steer, Grain: grain, Access: ecs.Access{Reads: list{intent, senses, dead}, Writes: list{vel}}},
		{Name: "shoot", Setup: shoot, Grain: grain, Access: ecs.Access{
			Reads: list{badge, intent, senses, dead}, Writes: list{gun, pos, vel, shot, target}, Creates: true,
		}},
		{Name: "respawn", Setup: r.respawn, Grain: grain, Access: ecs.Access{Reads: list{badge, record}, Writes: list{dead, pos, vel, body, gun}}},
		{Name: "life", Setup: die, Grain: grain, Access: ecs.Access{Reads: list{body}, Writes: list{dead, record}}},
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

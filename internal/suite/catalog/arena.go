package catalog

import (
	"slices"
	"time"

	"example.com/dodbench/aos"
	"example.com/dodbench/bt"
	"example.com/dodbench/dod"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/oop"
	"example.com/dodbench/scenarios"
	"example.com/dodbench/soa"
)

var arena = register(Scenario{
	Name:     "arena",
	Place:    15,
	Question: "Does any of this hold in a whole frame of a game?",
	Entity:   "fighter",
	Idea: "A whole game frame: fighters sense through a spatial grid, think with a behavior tree, steer, shoot, heal, die and respawn. " +
		"It shows how much of a layout's effect is left when the work is more than position += velocity.",
	Params:      scenarios.ArenaParams(),
	Forms:       arenaForms(),
	PeakBytes:   700,
	MaxN:        bt.MaxAgents,
	SettleTicks: 16,
	FrameBudget: time.Second / 60,

	Quick: Cases{Sizes: []int{256, kilo}, FramesAt: kilo, Simulated: []int{kilo}},
	Default: Cases{
		Sizes: quadrupling(256, 16*kilo), Simulated: []int{kilo, 4 * kilo}, FramesAt: kilo,
		Sweeps: []Sweep{{"crowding", kilo, []float64{0.25, 1, 4}}},
	},
	Full: Cases{
		Sizes: doubling(256, 256*kilo), Simulated: quadrupling(256, 16*kilo),
		Sweeps: []Sweep{{"crowding", 16 * kilo, []float64{0.25, 0.5, 1, 2, 4, 8}}},
	},
})

func arenaForms() []Form {
	input := scenarios.NewArena
	aged, fresh := agedAndFresh(input, oop.NewArena, Call{"oop/arena.go", "c.sense(b)"})
	return slices.Concat([]Form{
		aged, fresh,
		{
			Name: "oop-fused", Family: suite.OOP, Parent: "oop", Build: build(input, oop.NewArenaFused),
			Dispatch: Call{"oop/arena_fused.go", "c.update(b)"},
			Change:   "Each fighter does several stages in one call, so two passes replace eight.",
		},
		{
			Name: "aos", Family: suite.AoS, Parent: "oop", Build: build(input, aos.NewArena),
			Change: "Values in slices, with no pointers and no dispatch, in the behavior tree too.",
		},
		{
			Name: "soa", Family: suite.SoA, Parent: "aos", Build: build(input, soa.NewArena),
			Change: "A slice per field, and the behavior tree runs node by node over them.",
		},
	}, onEachStorage(input, dod.NewArena, "soa"), []Form{{
		Name: "ecs-par", Family: suite.DOD, Parent: "ecs-archetype", Build: build(input, dod.NewArenaParallel), Parallel: true,
		Change: "The schedule runs on every core.",
	}})
}

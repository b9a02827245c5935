package catalog

import (
	"example.com/dodbench/aos"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/oop"
	"example.com/dodbench/scenarios"
	"example.com/dodbench/soa"
)

var scene = register(Scenario{
	Name:     "scene",
	Place:    8,
	Question: "Does brute force over flat arrays beat a tree with early-outs?",
	Entity:   "node",
	Idea: "A scene graph updates its world transforms and lists the nodes in the camera's frustum. " +
		"A pointer tree skips what has not moved or is out of view; flat arrays in order of depth use brute force.",
	Params:    scenarios.SceneParams(),
	Forms:     sceneForms(),
	PeakBytes: 280,
	MaxN:      mega,

	Quick: Cases{Sizes: []int{kilo, 16 * kilo}, Simulated: []int{16 * kilo}},
	Default: Cases{
		Sizes: []int{256, kilo, 16 * kilo, 64 * kilo}, Simulated: []int{kilo, 16 * kilo},
		Sweeps: []Sweep{
			{"moving", 16 * kilo, []float64{0.1, 1, 10, 30, 100}},
			{"visible", 16 * kilo, []float64{0.2, 5, 25, 100}},
		},
	},
	Full: Cases{
		Sizes: doubling(64, mega), Simulated: quadrupling(64, 256*kilo),
		Sweeps: []Sweep{
			{"moving", 64 * kilo, []float64{0.03, 0.1, 0.3, 1, 2, 5, 10, 20, 50, 100}},
			{"visible", 64 * kilo, []float64{0.1, 0.3, 1, 2, 5, 10, 20, 50, 100}},
		},
	},
})

func sceneForms() []Form {
	input := scenarios.NewScene
	aged, fresh := agedAndFresh(input, oop.NewScene, Call{"oop/scene.go", "child.update(&n.world, moved)"})
	aged.Change = "A tree of interfaces and pointers with dirty flags and bounding boxes, on a heap that churn has shuffled."
	return []Form{
		aged, fresh,
		{
			Name: "oop-brute", Family: suite.OOP, Parent: "oop", Build: build(input, oop.NewSceneBrute),
			Dispatch: Call{"oop/scene_brute.go", "child.walk(g, &n.world)"},
			Change:   "No early-outs: without flags and boxes, every node is updated and tested.",
		},
		{
			Name: "aos", Family: suite.AoS, Parent: "oop-brute", Build: build(input, aos.NewScene),
			Change: "Values in one slice in order of depth, with no pointers and no recursion.",
		},
		{
			Name: "soa", Family: suite.SoA, Parent: "aos", Build: build(input, soa.NewScene),
			Change: "A slice per field, so that culling is a pass over the spheres alone.",
		},
		{
			Name: "soa-simd", Family: suite.SoA, Parent: "soa", Build: build(input, soa.NewSceneSIMD), Vector: true,
			Change: "Vector instructions multiply rows of a matrix, and cull several spheres at a time.",
		},
		{
			Name: "soa-par", Family: suite.SoA, Parent: "soa-simd", Build: build(input, soa.NewSceneParallel), Vector: true, Parallel: true,
			Change: "Every core takes whole subtrees, once there are enough nodes.",
		},
		{
			Name: "soa-dirty", Family: suite.SoA, Parent: "soa-simd", Build: build(input, soa.NewSceneDirty), Vector: true,
			Change: "A dirty bit per row, so that only what has moved is updated.",
		},
	}
}

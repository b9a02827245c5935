package catalog

// The rungs that many ladders have.

import (
	"example.com/dodbench/dod/ecs"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/oop"
	"example.com/dodbench/scenarios"
)

// agedAndFresh returns the two rungs that most ladders start with.
func agedAndFresh[In any, F scenarios.Form[State], State any](
	input func(scenarios.Config) (In, error), form func(In, oop.Heap) F, dispatch Call,
) (aged, fresh Form) {
	aged = Form{
		Name: "oop-aged", Family: suite.OOP, Dispatch: dispatch,
		Change: "Interfaces and pointers, on a heap that churn has shuffled.",
		Build:  build(input, with(form, oop.Aged)),
	}
	fresh = Form{
		Name: "oop", Family: suite.OOP, Parent: "oop-aged", Dispatch: dispatch,
		Change: "The same code on a fresh heap, where objects lie in the order they are visited.",
		Build:  build(input, with(form, oop.Fresh)),
	}
	return aged, fresh
}

// withEarlyLoads returns the rung oop-batched, below a form that visits its objects in no order.
func withEarlyLoads(parent string, b Builder, dispatch Call) Form {
	return Form{
		Name: "oop-batched", Family: suite.OOP, Parent: parent, Build: b, Dispatch: dispatch,
		Change: "A short loop loads from a batch of the objects before any is worked on, so that the misses overlap.",
	}
}

// objectsOnEveryCore returns the rung oop-par.
func objectsOnEveryCore(parent string, b Builder, dispatch Call) Form {
	return Form{
		Name: "oop-par", Family: suite.OOP, Parent: parent, Build: b, Dispatch: dispatch, Parallel: true,
		Change: "Every core takes a share of the objects, once there are enough of them.",
	}
}

// vectorObjectsOnEveryCore returns the rung oop-simd-par.
func vectorObjectsOnEveryCore(b Builder, dispatch Call) Form {
	f := objectsOnEveryCore("oop-simd", b, dispatch)
	f.Name, f.Vector = "oop-simd-par", true
	return f
}

// valuesInOneSlice returns the rung aos of a scenario whose objects are of one type.
func valuesInOneSlice(b Builder) Form {
	return Form{
		Name: "aos", Family: suite.AoS, Parent: "oop", Build: b,
		Change: "Values in one slice, with no pointers and no dispatch.",
	}
}

// hotApartFromCold returns the rung aos-split.
func hotApartFromCold(b Builder) Form {
	return Form{
		Name: "aos-split", Family: suite.AoS, Parent: "aos", Build: b,
		Change: "Hot fields in a slice apart from the cold ones.",
	}
}

// rowsOnEveryCore returns the rung soa-par.
func rowsOnEveryCore(b Builder) Form {
	return Form{
		Name: "soa-par", Family: suite.SoA, Parent: "soa-simd", Build: b, Vector: true, Parallel: true,
		Change: "Every core takes a range of the rows, once there are enough of them.",
	}
}

// onEachStorage returns the three rungs of a form that is built on package ecs.
func onEachStorage[In any, F scenarios.Form[State], State any](
	input func(scenarios.Config) (In, error), form func(In, ecs.Storage) F, parent string,
) []Form {
	return []Form{
		{
			Name: "ecs-archetype", Family: suite.DOD, Parent: parent, Build: build(input, with(form, ecs.Archetype)),
			Change: "Entities with components in place of flags, in a table for each combination.",
		},
		{
			Name: "ecs-sparse", Family: suite.DOD, Parent: "ecs-archetype", Build: build(input, with(form, ecs.Sparse)),
			Change: "The storage is a sparse set for each component.",
		},
		{
			Name: "ecs-bitset", Family: suite.DOD, Parent: "ecs-archetype", Build: build(input, with(form, ecs.Bitset)),
			Change: "The storage is a fixed array with presence bits for each component.",
		},
	}
}

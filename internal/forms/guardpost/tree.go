package guardpost

import (
	"slices"
	"strconv"

	"example.com/dodbench/bt"
	"example.com/dodbench/internal/plumbing/must"
	"example.com/dodbench/scenarios"
)

// treeOf returns a squad's behavior tree, which package scenarios describes.
func treeOf(s *scenarios.Squad) *bt.Tree {
	flee := bt.ReactiveSequence(below("HealthBelow", s.FleeBelow), goTo(scenarios.Barracks, scenarios.RunSpeed))
	shoot := bt.Sequence(bt.Inverter(below("AmmoBelow", 1)), wait(s.AimTicks).Named("aim"), bt.Repeat(scenarios.Burst, bt.Leaf("Fire")))
	attack := bt.ReactiveSequence(below("EnemyWithin", s.Reach), bt.Fallback(shoot, bt.Leaf("Reload")))
	chase := bt.Sequence(bt.RetryUntilSuccessful(scenarios.PathAttempts, bt.Leaf("FindPath")), follow(scenarios.RunSpeed))
	heal := bt.ReactiveSequence(below("HealthBelow", s.HealBelow), bt.Sequence(bt.Leaf("CallMedic"), bt.Leaf("Bandage")))
	investigate := bt.ReactiveSequence(below("NoiseBelow", scenarios.NoiseLevels), responses(s, 0, s.Responses))
	patrol := bt.SequenceWithMemory(slices.Concat(
		swapIf(s.Idle, goTo(s.Posts[0], scenarios.WalkSpeed), wait(s.PostTicks)),
		swapIf(s.Idle, goTo(s.Posts[1], scenarios.WalkSpeed), wait(s.PostTicks)),
	)...)
	nearEnemy := swapIf(s.Stubborn, flee.Named("flee"), attack.Named("attack"))
	noEnemy := swapIf(s.Curious, heal.Named("heal"), investigate.Named("investigate"))
	return must.Get(bt.Compile(bt.ReactiveFallback(
		bt.ReactiveSequence(below("EnemyWithin", s.Sight), bt.ReactiveFallback(nearEnemy[0], nearEnemy[1], chase.Named("chase"))),
		noEnemy[0], noEnemy[1], patrol.Named("patrol"),
	)))
}

func swapIf(swap bool, first, second bt.Def) []bt.Def {
	if swap {
		return []bt.Def{second, first}
	}
	return []bt.Def{first, second}
}

// responses picks among the responses from lo up to hi.
func responses(s *scenarios.Squad, lo, hi int) bt.Def {
	if hi-lo == 1 {
		return bt.ForceSuccess(bt.Sequence(bt.Leaf("FindPath"), follow(scenarios.WalkSpeed), wait(scenarios.LookTicks(lo))))
	}
	mid := (lo + hi) / 2
	quietest := (mid*scenarios.NoiseLevels + s.Responses - 1) / s.Responses // of the upper half
	return bt.Fallback(bt.Sequence(below("NoiseBelow", uint8(quietest)), responses(s, lo, mid)), responses(s, mid, hi))
}

func below(typ string, limit uint8) bt.Def { return bt.Leaf(typ).With("limit", text(limit)) }
func wait(ticks uint8) bt.Def              { return bt.Leaf("Wait").With("ticks", text(ticks)) }
func follow(speed uint8) bt.Def            { return bt.Leaf("Follow").With("speed", text(speed)) }

func goTo(place, speed uint8) bt.Def {
	return bt.Leaf("GoTo").With("place", text(place)).With("speed", text(speed))
}

func text(number uint8) string { return strconv.Itoa(int(number)) }

// A Leaf is a leaf of the tree. Arguments that its type does not take are 0.
type Leaf struct {
	Type                       string
	Limit, Ticks, Place, Speed uint8
}

// NewCrowd returns a crowd of the squad's guards. It calls bind for each leaf
// that is not deferred.
func NewCrowd(s *scenarios.Squad, opts bt.Options, bind func(Leaf) bt.Behavior) *bt.Crowd {
	crowd := must.Get(bt.NewCrowd(treeOf(s), func(node bt.Node) (bt.Behavior, error) {
		if node.Type == "FindPath" || node.Type == "CallMedic" {
			return bt.Deferred{}, nil
		}
		arg := func(key string) uint8 {
			if value, ok := node.Args[key]; ok {
				return uint8(must.Get(strconv.Atoi(value)))
			}
			return 0
		}
		return bind(Leaf{node.Type, arg("limit"), arg("ticks"), arg("place"), arg("speed")}), nil
	}, opts))
	for a := bt.Agent(s.N) - 1; a >= 0; a-- { // the largest first, so that the crowd grows once
		crowd.Add(a)
	}
	return crowd
}

package arena

import (
	"example.com/dodbench/bt"
	"example.com/dodbench/internal/plumbing/must"
)

// Leaves connects the fighters' behavior tree to one form's data.
type Leaves struct {
	// Present, if set, guards the whole tree. It suits the batch engine, where
	// a test of everyone is cheaper than adding and removing agents.
	Present func(bt.Agent) bool

	Wounded, Unarmed, SeesEnemy, InRange  func(bt.Agent) bool
	Flee, Resupply, Attack, Chase, Patrol func(bt.Agent, bool) bt.Status
}

// NewCrowd returns a crowd on the fighters' tree, with agents 0 to n-1.
func NewCrowd(n int, engine bt.Engine, l Leaves) *bt.Crowd {
	behaviors := map[string]bt.Behavior{
		"Wounded": bt.Condition{Test: l.Wounded}, "Unarmed": bt.Condition{Test: l.Unarmed},
		"SeesEnemy": bt.Condition{Test: l.SeesEnemy}, "InRange": bt.Condition{Test: l.InRange},
		"Flee": bt.Action{Tick: l.Flee}, "Resupply": bt.Action{Tick: l.Resupply}, "Attack": bt.Action{Tick: l.Attack},
		"Chase": bt.Action{Tick: l.Chase}, "Patrol": bt.Action{Tick: l.Patrol},
	}
	if l.Present != nil {
		behaviors["Present"] = bt.Condition{Test: l.Present}
	}
	return NewCrowdOf(n, engine, behaviors)
}

// NewCrowdOf is NewCrowd for leaves of any kind, which go by their names in [Leaves].
func NewCrowdOf(n int, engine bt.Engine, behaviors map[string]bt.Behavior) *bt.Crowd {
	leaf := bt.Leaf
	root := bt.Fallback(
		bt.Sequence(leaf("Wounded"), bt.Fallback(bt.Sequence(leaf("SeesEnemy"), leaf("Flee")), leaf("Resupply"))),
		bt.Sequence(leaf("Unarmed"), leaf("Resupply")),
		bt.Sequence(leaf("SeesEnemy"), bt.Fallback(bt.Sequence(leaf("InRange"), leaf("Attack")), leaf("Chase"))),
		leaf("Patrol"),
	)
	if behaviors["Present"] != nil {
		root = bt.Sequence(leaf("Present"), root)
	}
	crowd := must.Get(bt.NewCrowd(must.Get(bt.Compile(root)), bt.ByType(behaviors), bt.Options{Engine: engine}))
	for a := range bt.Agent(n) {
		crowd.Add(a)
	}
	return crowd
}

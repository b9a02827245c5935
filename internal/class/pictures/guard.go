package pictures

import "example.com/dodbench/bt"

// The game of the behavior-tree stepper: one guard, with a tree that fits a slide.
// Its inner nodes keep no state of their own, so only its actions have a bit that is ever set.

func guardTree() (*bt.Tree, error) {
	return bt.Compile(bt.ReactiveFallback(
		bt.ReactiveSequence(bt.Leaf("Hurt"), bt.Leaf("Flee")),
		bt.ReactiveSequence(bt.Leaf("Enemy"), bt.Sequence(bt.Leaf("Aim"), bt.Leaf("Fire"))),
		bt.Sequence(bt.Leaf("Walk"), bt.Leaf("Look")),
	))
}

// actionTicks is how many times each action must be ticked to succeed.
var actionTicks = map[string]int{"Flee": 2, "Aim": 2, "Fire": 3, "Walk": 2, "Look": 3}

// A situation is what the guard's conditions find in one tick.
type situation struct {
	Hurt  bool `json:"hurt"`
	Enemy bool `json:"enemy"`
	news  string
}

var guardStory = []situation{
	{news: "All is quiet."},
	{news: "Still quiet."},
	{Enemy: true, news: "An enemy comes into sight."},
	{Enemy: true, news: "The enemy is still there."},
	{Enemy: true, Hurt: true, news: "The guard is hit."},
	{Hurt: true, news: "The enemy is out of sight."},
	{news: "The guard has been patched up."},
}

func (s situation) holds(condition string) bool {
	return condition == "Hurt" && s.Hurt || condition == "Enemy" && s.Enemy
}

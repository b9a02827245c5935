package scenarios_test

import (
	"fmt"

	"example.com/dodbench/scenarios"
)

// A ball is the least that meets both interfaces.
type ball struct{ speed, depth int }

func (b *ball) accelerate() { b.speed += 10 }
func (b *ball) fall()       { b.depth += b.speed }

func (b *ball) Tick() {
	b.accelerate()
	b.fall()
}

func (b *ball) Snapshot() int { return b.depth }

func (b *ball) Stages() []scenarios.Stage {
	return []scenarios.Stage{{Name: "accelerate", Run: b.accelerate}, {Name: "fall", Run: b.fall}}
}

func ExampleForm() {
	var form scenarios.Form[int] = &ball{}
	form.Tick()
	form.Tick()
	fmt.Println(form.Snapshot())
	// Output: 30
}

func ExampleStaged() {
	b := &ball{}
	for _, stage := range scenarios.Staged(b).Stages() {
		stage.Run()
		fmt.Println(stage.Name, b.speed, b.depth)
	}
	// Output:
	// accelerate 10 0
	// fall 10 10
}

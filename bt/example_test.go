package bt_test

import (
	"fmt"
	"log"
	"strconv"

	"example.com/dodbench/bt"
)

// Two guards patrol until one is hurt, which preempts its patrol.
func Example() {
	health := []int{100, 100} // the game's data, indexed by agent

	tree, err := bt.Compile(bt.ReactiveFallback(
		bt.ReactiveSequence(bt.Leaf("Hurt"), bt.Leaf("Rest")),
		bt.Leaf("Patrol"),
	))
	if err != nil {
		log.Fatal(err)
	}
	crowd, err := bt.NewCrowd(tree, bt.ByType(map[string]bt.Behavior{
		"Hurt": bt.Condition{Test: func(a bt.Agent) bool { return health[a] < 50 }},
		"Rest": bt.Action{Tick: func(a bt.Agent, _ bool) bt.Status {
			health[a] += 10
			return bt.Running
		}},
		"Patrol": bt.Action{
			Tick: func(a bt.Agent, fresh bool) bt.Status {
				if fresh {
					fmt.Println("guard", a, "sets off")
				}
				return bt.Running
			},
			Halt: func(a bt.Agent) { fmt.Println("guard", a, "stops") },
		},
	}), bt.Options{})
	if err != nil {
		log.Fatal(err)
	}

	crowd.Add(0)
	crowd.Add(1)
	crowd.Tick()
	health[1] = 45
	crowd.Tick()
	crowd.Tick()
	// Output:
	// guard 0 sets off
	// guard 1 sets off
	// guard 1 stops
	// guard 1 sets off
}

// The flat stream of a file, with its subtrees expanded.
func ExampleLoad() {
	tree, err := bt.Load("testdata/guard.xml")
	if err != nil {
		log.Fatal(err)
	}
	for _, n := range tree.Nodes()[:7] {
		fmt.Println(n.Index, n.End, n.Type, n.Args)
	}
	// Output:
	// 0 22 ReactiveFallback map[]
	// 1 7 ReactiveSequence map[]
	// 2 3 HealthBelow map[percent:25]
	// 3 7 SubTree map[place:barracks]
	// 4 7 Sequence map[]
	// 5 6 FindPath map[to:barracks]
	// 6 7 Walk map[]
}

// A Binder parses arguments once. Either function would do; the one for sets
// saves the batch engine a call for each agent.
func ExampleBinder() {
	health := []int{90, 10, 40}
	bind := func(leaf bt.Node) (bt.Behavior, error) {
		if leaf.Type != "HealthBelow" {
			return nil, nil
		}
		limit, err := strconv.Atoi(leaf.Args["percent"])
		return bt.Condition{
			Test: func(a bt.Agent) bool { return health[a] < limit },
			TestSet: func(agents, passed bt.Set) {
				for a := range agents.All() {
					if health[a] < limit {
						passed.Add(a)
					}
				}
			},
		}, err
	}

	tree, _ := bt.Compile(bt.Leaf("HealthBelow").With("percent", "25"))
	crowd, _ := bt.NewCrowd(tree, bind, bt.Options{})
	for a := range bt.Agent(len(health)) {
		crowd.Add(a)
	}
	crowd.Tick()
	fmt.Println(crowd.Status(0), crowd.Status(1), crowd.Status(2))
	// Output: FAILURE SUCCESS FAILURE
}

// The tree asks for paths. The game finds them between ticks, in its own time.
func ExampleDeferred() {
	tree, _ := bt.Compile(bt.Leaf("FindPath"))
	crowd, _ := bt.NewCrowd(tree, bt.ByType(map[string]bt.Behavior{"FindPath": bt.Deferred{}}), bt.Options{})
	crowd.Add(0)
	crowd.Add(1)

	var queue []bt.Job
	for _, request := range crowd.Tick() {
		queue = append(queue, request.Job)
	}
	for _, request := range crowd.Remove(1) {
		fmt.Println("agent", request.Agent, "cancels:", request.Cancel)
	}
	for _, job := range queue {
		fmt.Println("agent", job.Agent, "takes the answer:", crowd.Answer(job, bt.Success))
	}
	crowd.Tick()
	fmt.Println(crowd.Status(0))
	// Output:
	// agent 1 cancels: true
	// agent 0 takes the answer: true
	// agent 1 takes the answer: false
	// SUCCESS
}

// Another process resumes from bytes, here on another engine.
func ExampleCrowd_MarshalBinary() {
	tree, _ := bt.Compile(bt.Repeat(3, bt.AlwaysSuccess()))
	crowd, _ := bt.NewCrowd(tree, bt.ByType(nil), bt.Options{Engine: bt.Flat})
	crowd.Add(0)
	crowd.Tick()
	crowd.Tick()
	savedTree, _ := tree.MarshalBinary()
	savedCrowd, _ := crowd.MarshalBinary()

	tree, err := bt.DecodeTree(savedTree)
	if err != nil {
		log.Fatal(err)
	}
	crowd, _ = bt.NewCrowd(tree, bt.ByType(nil), bt.Options{Engine: bt.Batch})
	if err := crowd.UnmarshalBinary(savedCrowd); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", crowd.Inspect(0)[0])
	crowd.Tick()
	fmt.Println(crowd.Status(0))
	// Output:
	// {Running:true Count:2}
	// SUCCESS
}

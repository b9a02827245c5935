package bt_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/dodbench/bt"
	"example.com/dodbench/internal/plumbing/must"
)

func TestDeferredProtocol(t *testing.T) {
	for _, engine := range engines {
		t.Run(engine.String(), func(t *testing.T) {
			wanted := true
			crowd := must.Get(bt.NewCrowd(must.Get(bt.Compile(bt.ReactiveSequence(bt.Leaf("Wanted"), bt.Leaf("Ask")))),
				bt.ByType(map[string]bt.Behavior{
					"Wanted": bt.Condition{Test: func(bt.Agent) bool { return wanted }},
					"Ask":    bt.Deferred{Tag: 7},
				}), bt.Options{Engine: engine}))
			const a = 70
			job := func(serial uint32) bt.Job { return bt.Job{Agent: a, Node: 2, Serial: serial} }
			launch := func(serial uint32) bt.Request { return bt.Request{Job: job(serial), Tag: 7} }
			cancel := func(serial uint32) bt.Request { return bt.Request{Job: job(serial), Tag: 7, Cancel: true} }
			tick := func(status bt.Status, want ...bt.Request) {
				t.Helper()
				if got := crowd.Tick(); !slices.Equal(got, want) || crowd.Status(a) != status {
					t.Fatalf("got %v and %v, want %v and %v", crowd.Status(a), got, status, want)
				}
			}
			answer := func(job bt.Job, result bt.Status, accepted bool) {
				t.Helper()
				if crowd.Answer(job, result) != accepted {
					t.Fatalf("Answer(%v) is not %t", job, accepted)
				}
			}

			crowd.Add(a)
			tick(bt.Running, launch(1))
			tick(bt.Running)
			answer(job(1), bt.Failure, true)
			answer(job(1), bt.Success, false)
			tick(bt.Failure)

			tick(bt.Running, launch(2))
			wanted = false
			tick(bt.Failure, cancel(2))
			answer(job(2), bt.Success, false)
			wanted = true
			tick(bt.Running, launch(3))
			answer(job(2), bt.Success, false)
			answer(job(3), bt.Success, true)
			wanted = false
			tick(bt.Failure) // an answered job needs no cancel,
			wanted = true
			tick(bt.Running, launch(4)) // and its answer is dropped

			if got := crowd.Remove(a); !slices.Equal(got, []bt.Request{cancel(4)}) || crowd.Len() != 0 {
				t.Fatalf("Remove returned %v and left %d agents", got, crowd.Len())
			}
			crowd.Add(a)
			tick(bt.Running, launch(5))
			for _, wrong := range []bt.Job{job(4), {}, {Agent: -1, Node: 2}, {Agent: 999, Node: 2}, {Node: -1}, {Node: 3}} {
				answer(wrong, bt.Success, false)
			}
			answer(job(5), bt.Success, true)
			tick(bt.Success)
		})
	}
}

func TestRemoveKeepsTheRequestsOfTheTick(t *testing.T) {
	for _, engine := range engines {
		t.Run(engine.String(), func(t *testing.T) {
			crowd := guards(bt.Options{Engine: engine}, 3)
			requests := crowd.Tick()
			before := slices.Clone(requests)
			for _, r := range requests {
				crowd.Remove(r.Agent)
			}
			if len(requests) == 0 || !slices.Equal(requests, before) {
				t.Errorf("got %v, want %v", requests, before)
			}
		})
	}
}

// guards returns a crowd on testdata/guard.xml. Its leaves depend on the agent alone.
func guards(opts bt.Options, n int) *bt.Crowd {
	runs := bt.Action{Tick: func(bt.Agent, bool) bt.Status { return bt.Running }}
	crowd := must.Get(bt.NewCrowd(must.Get(bt.Load("testdata/guard.xml")), bt.ByType(map[string]bt.Behavior{
		"HealthBelow": bt.Condition{Test: func(a bt.Agent) bool { return a%3 == 0 }},
		"SeesEnemy":   bt.Condition{Test: func(a bt.Agent) bool { return a%3 == 1 }},
		"Shout":       bt.Action{Tick: func(bt.Agent, bool) bt.Status { return bt.Success }},
		"Strike":      bt.Action{Tick: func(bt.Agent, bool) bt.Status { return bt.Failure }},
		"FindPath":    bt.Deferred{},
		"Walk":        runs,
	}), opts))
	for a := range bt.Agent(n) {
		crowd.Add(a)
	}
	return crowd
}

func TestRequestOrderIgnoresWorkers(t *testing.T) {
	want := guards(bt.Options{}, 10_000).Tick()
	for _, workers := range []int{2, 3, 16} {
		crowd := guards(bt.Options{Workers: workers}, 10_000)
		if !slices.Equal(crowd.Tick(), want) {
			t.Errorf("%d workers changed the requests", workers)
		}
		crowd.Close()
		if crowd.Tick(); crowd.Status(9999) != bt.Running {
			t.Error("a closed crowd stopped working")
		}
	}
}

func TestTickAllocatesNothing(t *testing.T) {
	for _, opts := range []bt.Options{{Engine: bt.Object}, {Engine: bt.Shared}, {Engine: bt.Flat}, {}, {Workers: 2}} {
		crowd := guards(opts, 9000)
		allocs := testing.AllocsPerRun(10, func() {
			for _, r := range crowd.Tick() {
				crowd.Answer(r.Job, bt.Failure)
			}
		})
		if crowd.Close(); allocs != 0 {
			t.Errorf("%+v: %v allocations per tick", opts, allocs)
		}
	}
}

func TestStateBytesMatchesTheHeap(t *testing.T) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	for _, engine := range engines {
		t.Run(engine.String(), func(t *testing.T) {
			const n = 20_000
			before := heap()
			crowd := guards(bt.Options{Engine: engine}, n)
			measured := (heap() - before) / n
			if stated := float64(crowd.StateBytes()); measured < stated-1 || measured > 1.5*stated+4 { // slices grow ahead, and there are requests
				t.Errorf("StateBytes is %v, and the heap grew by %.1f per agent", stated, measured)
			}
		})
	}
}

func TestMisuseGetsASentence(t *testing.T) {
	for _, engine := range engines {
		t.Run(engine.String(), func(t *testing.T) {
			var crowd *bt.Crowd
			var inLeaf func() bt.Status
			for want, misuse := range map[string]func(){
				"agent 0 is already in the crowd":       func() { crowd.Add(0) },
				"agent -1 is outside the range":         func() { crowd.Add(-1) },
				"agent 16777216 is outside the range":   func() { crowd.Add(bt.MaxAgents) },
				"Remove: agent 1 is not in the crowd":   func() { crowd.Remove(1) },
				"Status: agent -1 is not in the crowd":  func() { crowd.Status(-1) },
				"Inspect: agent 64 is not in the crowd": func() { crowd.Inspect(64) },
				"an answer must be Success or Failure":  func() { crowd.Answer(bt.Job{}, bt.Running) },
				"action Do returned FRESH":              func() { inLeaf = func() bt.Status { return bt.Fresh }; crowd.Tick() },
				"action Do returned Status(4)":          func() { inLeaf = func() bt.Status { return 4 }; crowd.Tick() },
				"Remove was called from a leaf": func() {
					inLeaf = func() bt.Status { crowd.Remove(0); return bt.Success }
					crowd.Tick()
				},
			} {
				do := bt.Action{Tick: func(bt.Agent, bool) bt.Status { return inLeaf() }}
				crowd = must.Get(bt.NewCrowd(must.Get(bt.Compile(bt.Leaf("Do"))), bt.ByType(map[string]bt.Behavior{"Do": do}), bt.Options{Engine: engine}))
				crowd.Add(0)
				if got := panicOf(misuse); !strings.HasPrefix(got, "bt: "+want) {
					t.Errorf("got %q, want %q", got, want)
				}
			}
		})
	}
}

func panicOf(f func()) (message string) {
	defer func() { message = fmt.Sprint(recover()) }()
	f()
	return ""
}

func TestSetupErrors(t *testing.T) {
	tree := must.Get(bt.Compile(bt.Inverter(bt.Leaf("Do"))))
	with := func(b bt.Behavior, opts bt.Options) error {
		_, err := bt.NewCrowd(tree, bt.ByType(map[string]bt.Behavior{"Do": b}), opts)
		return err
	}
	errorOf := func(_ any, err error) error { return err }
	for want, err := range map[string]error{
		"node 1: leaf Do: the game has no behavior for it": with(nil, bt.Options{}),
		"node 1: leaf Do: a Condition needs a Test":        with(bt.Condition{}, bt.Options{}),
		"node 1: leaf Do: an Action needs a Tick":          with(&bt.Action{}, bt.Options{}),
		"the flat engine runs on one core":                 with(bt.Deferred{}, bt.Options{Engine: bt.Flat, Workers: 2}),
		"Workers is -1":                                    with(bt.Deferred{}, bt.Options{Workers: -1}),
		"there is no Engine(9)":                            with(bt.Deferred{}, bt.Options{Engine: 9}),
		"a crowd needs a tree":                             errorOf(bt.NewCrowd(&bt.Tree{}, bt.ByType(nil), bt.Options{})),
		"a crowd needs a Binder":                           errorOf(bt.NewCrowd(tree, nil, bt.Options{})),
		"node 1: a node has no type":                       errorOf(bt.Compile(bt.Sequence(bt.Def{}))),
		"node 1: Fallback needs at least one child":        errorOf(bt.Compile(bt.Sequence(bt.Fallback()))),
		"a saved crowd is read into one from NewCrowd":     new(bt.Crowd).UnmarshalBinary(nil),
	} {
		if !strings.HasPrefix(fmt.Sprint(err), "bt: "+want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

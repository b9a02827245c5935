package pictures

import (
	"fmt"
	"slices"

	"example.com/dodbench/bt"
)

// treeData is what behavior-tree.js draws.
type treeData struct {
	Nodes []treeNode `json:"nodes"`
	Steps []treeStep `json:"steps"`
}

type treeNode struct {
	Type string `json:"type"`
	Kind string `json:"kind"` // "inner", "condition" or "action"
	End  int    `json:"end"`
}

// A treeStep is a moment in a tick: its start, a call that the engine made to a leaf, or its end.
type treeStep struct {
	Tick int `json:"tick"`
	situation
	Event   string `json:"event"`  // "start", "tick", "halt" or "end"
	Node    int    `json:"node"`   // the leaf, or the root
	Result  string `json:"result"` // of the leaf or of the whole tick
	Running []bool `json:"running"`
	Caption string `json:"caption"`
}

// A stepper runs the guard on the flat engine, and notes every call to a leaf.
type stepper struct {
	treeData
	now      treeStep
	progress []int // ticks that each action has had
	lastLeaf int   // ticked in this tick, or 0
}

func behaviorTree() (treeData, error) {
	tree, err := guardTree()
	if err != nil {
		return treeData{}, err
	}
	nodes := tree.Nodes()
	s := &stepper{now: treeStep{Running: make([]bool, len(nodes))}, progress: make([]int, len(nodes))}
	for _, n := range nodes {
		s.Nodes = append(s.Nodes, treeNode{n.Type, "inner", n.End})
	}
	crowd, err := bt.NewCrowd(tree, s.bind, bt.Options{Engine: bt.Flat})
	if err != nil {
		return treeData{}, err
	}
	crowd.Add(0)
	for i, situation := range guardStory {
		s.now.Tick, s.now.situation, s.lastLeaf = i+1, situation, 0
		s.note("start", 0, "", fmt.Sprintf("Tick %d. %s Every tick starts at the root.", i+1, situation.news))
		crowd.Tick()
		if err := s.endTick(crowd.Status(0), crowd.Inspect(0)); err != nil {
			return treeData{}, err
		}
	}
	return s.treeData, nil
}

func (s *stepper) bind(leaf bt.Node) (bt.Behavior, error) {
	if actionTicks[leaf.Type] == 0 {
		s.Nodes[leaf.Index].Kind = "condition"
		return bt.Condition{Test: func(bt.Agent) bool { return s.test(leaf) }}, nil
	}
	s.Nodes[leaf.Index].Kind = "action"
	return bt.Action{
		Tick: func(_ bt.Agent, fresh bool) bt.Status { return s.act(leaf, fresh) },
		Halt: func(bt.Agent) { s.halt(leaf) },
	}, nil
}

func (s *stepper) test(leaf bt.Node) bool {
	holds := s.now.holds(leaf.Type)
	if holds {
		s.ticked(leaf, bt.Success, leaf.Type+"? Yes, so its branch goes on.")
	} else {
		s.ticked(leaf, bt.Failure, leaf.Type+"? No, so its branch fails.")
	}
	return holds
}

func (s *stepper) act(leaf bt.Node, fresh bool) bt.Status {
	verb := "resumes, because its bit is set,"
	if fresh {
		verb, s.progress[leaf.Index] = "starts,", 0
	}
	s.progress[leaf.Index]++
	status, outcome := bt.Running, "is running. Its bit is set."
	if s.progress[leaf.Index] == actionTicks[leaf.Type] {
		status, outcome = bt.Success, "succeeds. The bit is cleared."
	}
	s.now.Running[leaf.Index] = status == bt.Running
	s.ticked(leaf, status, fmt.Sprintf("%s %s and %s", leaf.Type, verb, outcome))
	return status
}

func (s *stepper) halt(leaf bt.Node) {
	s.now.Running[leaf.Index] = false
	s.note("halt", leaf.Index, "HALTED", fmt.Sprintf("Preemption: %s has taken over, so the engine halts %s and clears its bit.",
		s.Nodes[s.lastLeaf].Type, leaf.Type))
}

func (s *stepper) ticked(leaf bt.Node, status bt.Status, caption string) {
	if leaf.Index > s.lastLeaf+1 {
		caption = fmt.Sprintf("Jump from %d to %d. %s", s.lastLeaf, leaf.Index, caption)
	}
	s.lastLeaf = leaf.Index
	s.note("tick", leaf.Index, status.String(), caption)
}

// endTick holds the bits that were followed through the leaves' calls to the engine's own state.
func (s *stepper) endTick(status bt.Status, states []bt.NodeState) error {
	for i, state := range states {
		if state.Running != slices.Contains(s.now.Running[i:s.Nodes[i].End], true) {
			return fmt.Errorf("after tick %d the engine's state of node %d is not the one shown", s.now.Tick, i)
		}
	}
	memory := "No bit is set, so the next tick starts afresh."
	if i := slices.Index(s.now.Running, true); i >= 0 {
		memory = fmt.Sprintf("All that the tree remembers of this guard is bit %d, for %s.", i, s.Nodes[i].Type)
	}
	s.note("end", 0, status.String(), fmt.Sprintf("Tick %d ends with %s. %s", s.now.Tick, status, memory))
	return nil
}

func (s *stepper) note(event string, node int, result, caption string) {
	step := s.now
	step.Event, step.Node, step.Result, step.Caption, step.Running = event, node, result, caption, slices.Clone(step.Running)
	s.Steps = append(s.Steps, step)
}

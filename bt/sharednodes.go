package bt

// A sharedNode is a node of the shared engine's one tree.
type sharedNode interface {
	tick(r *sharedRecord) Status
	// halt is called only while the node is running.
	halt(r *sharedRecord)
}

// A sharedChild is a parent's link to a node, with what saves it a dynamic call.
type sharedChild struct {
	node sharedNode
	mark int
	// test is set for a condition, inverted or not. Its result is then onTrue if
	// the test holds, and the opposite otherwise.
	test   func(Agent) bool
	onTrue Status
}

func (c *sharedChild) running(r *sharedRecord) bool { return r.marks[c.mark] != 0 }

func (c *sharedChild) halt(r *sharedRecord) {
	if c.running(r) {
		c.node.halt(r)
	}
}

func newSharedChild(s *step, base sharedBase) sharedChild {
	c := sharedChild{mark: base.mark}
	switch s.kind {
	case kindCondition:
		c.node, c.test, c.onTrue = &sharedCondition{s.condition.Test}, s.condition.Test, Success
	case kindAction:
		c.node = &sharedAction{s.action, base.mark, s}
	case kindMap:
		only := base.children[0]
		if s.Type == typeSubTree {
			return only
		}
		c.node = &sharedMap{base}
		if s.results[Success] != s.results[Failure] {
			c.test, c.onTrue = only.test, s.results[only.onTrue]
		}
	case kindKeep:
		c.node = &sharedKeep{base}
	case kindLoop:
		c.node = &sharedLoop{base}
	case kindSequence:
		c.node = &sharedSequence{base}
	case kindReactive:
		c.node = &sharedReactive{base}
	case kindMemory:
		c.node = &sharedMemory{base}
	case kindParallel:
		c.node = &sharedParallel{base}
	default:
		c.node = &sharedConstant{base}
	}
	return c
}

type sharedBase struct {
	rule
	sharedSlots
	children []sharedChild
}

// report marks the node as running at child k, or as fresh.
func (n *sharedBase) report(r *sharedRecord, s Status, k int) Status {
	var mark uint16
	if s == Running {
		mark = uint16(k + 1)
	}
	r.marks[n.mark] = mark
	return s
}

func (n *sharedBase) halt(r *sharedRecord) {
	k := r.marks[n.mark] - 1
	r.marks[n.mark] = 0
	n.children[k].halt(r)
}

type (
	sharedCondition struct{ test func(Agent) bool }
	sharedAction    struct {
		Action
		mark int
		step *step
	}
	sharedConstant struct{ sharedBase }
	sharedMap      struct{ sharedBase }
	sharedKeep     struct{ sharedBase }
	sharedLoop     struct{ sharedBase }
	sharedSequence struct{ sharedBase }
	sharedReactive struct{ sharedBase }
	sharedMemory   struct{ sharedBase }
	sharedParallel struct{ sharedBase }
)

func (n *sharedCondition) tick(r *sharedRecord) Status {
	if n.test(r.agent) {
		return Success
	}
	return Failure
}

func (n *sharedCondition) halt(*sharedRecord) {}

func (n *sharedAction) tick(r *sharedRecord) Status {
	mark := &r.marks[n.mark]
	s := n.step.checked(n.Tick(r.agent, *mark == 0))
	*mark = uint16(s & (s >> 1)) // 1 if Running
	return s
}

func (n *sharedAction) halt(r *sharedRecord) {
	r.marks[n.mark] = 0
	if n.Halt != nil {
		n.Halt(r.agent)
	}
}

func (n *sharedConstant) tick(*sharedRecord) Status { return n.goOn }

func (n *sharedMap) tick(r *sharedRecord) Status { return n.results[n.children[0].node.tick(r)&3] }

func (n *sharedMap) halt(r *sharedRecord) { n.children[0].node.halt(r) }

func (n *sharedKeep) tick(r *sharedRecord) Status {
	if n.children[0].node.tick(r) == Failure {
		return n.report(r, Failure, 0)
	}
	return n.report(r, Running, 0)
}

func (n *sharedLoop) tick(r *sharedRecord) Status {
	child := &n.children[0]
	for {
		fresh := !child.running(r)
		s := child.node.tick(r)
		if s == Running {
			return n.report(r, Running, 0)
		}
		if s != n.goOn || n.lastCycle(r) {
			n.rewind(r)
			return n.report(r, s, 0)
		}
		if fresh {
			return n.report(r, Running, 0)
		}
	}
}

// lastCycle counts a cycle and reports whether it ends the loop.
func (n *sharedLoop) lastCycle(r *sharedRecord) bool {
	if n.goal < 0 {
		return false
	}
	r.counts[n.count]++
	return r.counts[n.count] == n.goal
}

func (n *sharedLoop) rewind(r *sharedRecord) {
	if n.goal > 0 {
		r.counts[n.count] = 0
	}
}

func (n *sharedLoop) halt(r *sharedRecord) {
	n.rewind(r)
	n.sharedBase.halt(r)
}

func (n *sharedSequence) tick(r *sharedRecord) Status {
	for k := max(int(r.marks[n.mark])-1, 0); k < len(n.children); k++ {
		if c := &n.children[k]; c.test == nil {
			if s := c.node.tick(r); s != n.goOn {
				return n.report(r, s, k)
			}
		} else if c.test(r.agent) != (c.onTrue == n.goOn) {
			r.marks[n.mark] = 0
			return n.goOn.opposite()
		}
	}
	r.marks[n.mark] = 0
	return n.goOn
}

func (n *sharedReactive) tick(r *sharedRecord) Status {
	for k := range n.children {
		s := n.goOn.opposite()
		if c := &n.children[k]; c.test == nil {
			if s = c.node.tick(r); s == n.goOn {
				continue
			}
		} else if c.test(r.agent) == (c.onTrue == n.goOn) {
			continue
		}
		if was := int(r.marks[n.mark]) - 1; was > k {
			n.children[was].node.halt(r)
		}
		return n.report(r, s, k)
	}
	r.marks[n.mark] = 0
	return n.goOn
}

func (n *sharedMemory) tick(r *sharedRecord) Status {
	for cursor := &r.counts[n.count]; ; {
		child := &n.children[*cursor]
		fresh := !child.running(r)
		if s := child.node.tick(r); s != Success {
			return n.report(r, s, int(*cursor))
		}
		if *cursor++; int(*cursor) == len(n.children) {
			*cursor = 0
			return n.report(r, Success, 0)
		}
		if fresh {
			return n.report(r, Running, int(*cursor))
		}
	}
}

func (n *sharedParallel) tick(r *sharedRecord) Status {
	resumed, tally := r.marks[n.mark] != 0, r.counts[n.count:][:2]
	for k := range n.children {
		child := &n.children[k]
		if resumed && !child.running(r) {
			continue
		}
		switch child.node.tick(r) {
		case Success:
			tally[0]++
		case Failure:
			tally[1]++
		}
		if s := n.parallelResult(tally[0], tally[1]); s != Running {
			n.halt(r)
			return s
		}
	}
	return n.report(r, Running, 0)
}

func (n *sharedParallel) halt(r *sharedRecord) {
	r.marks[n.mark], r.counts[n.count], r.counts[n.count+1] = 0, 0, 0
	for k := range n.children {
		n.children[k].halt(r)
	}
}

package bt

// A sharedNode is a node of the shared engine's one tree.
type sharedNode interface {
	tick(r *sharedRecord) Status
	// halt is called only while the node is running.
	halt(r *sharedRecord)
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
	sharedAction struct {
		Action
		mark int
		step *step
	}
	sharedMap      struct{ sharedBase }
	sharedKeep     struct{ sharedBase }
	sharedLoop     struct{ sharedBase }
	sharedSequence struct{ sharedBase }
	sharedReactive struct{ sharedBase }
	sharedMemory   struct{ sharedBase }
	sharedParallel struct{ sharedBase }
)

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

func (n *sharedMap) tick(r *sharedRecord) Status { return n.results[n.children[0].tick(r)&3] }

func (n *sharedMap) halt(r *sharedRecord) { n.children[0].node.halt(r) }

func (n *sharedKeep) tick(r *sharedRecord) Status {
	if n.children[0].tick(r) == Failure {
		return n.report(r, Failure, 0)
	}
	return n.report(r, Running, 0)
}

func (n *sharedLoop) tick(r *sharedRecord) Status {
	child := &n.children[0]
	for {
		fresh := !child.running(r)
		s := child.tick(r)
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
	*r.count(n.count)++
	return *r.count(n.count) == n.goal
}

func (n *sharedLoop) rewind(r *sharedRecord) {
	if n.goal > 0 {
		*r.count(n.count) = 0
	}
}

func (n *sharedLoop) halt(r *sharedRecord) {
	n.rewind(r)
	n.sharedBase.halt(r)
}

// The two commonest nodes have sharedChild.tick written out, which saves a call.

func (n *sharedSequence) tick(r *sharedRecord) Status {
	for k := max(int(r.marks[n.mark])-1, 0); k < len(n.children); k++ {
		c := &n.children[k]
		var s Status
		switch {
		case c.test != nil && c.test(r.agent) != c.want:
			c.halt(r)
			s = c.onMiss
		case c.node == nil:
			s = c.onHit
		default:
			s = c.node.tick(r)
		}
		if s != n.goOn {
			return n.report(r, s, k)
		}
	}
	r.marks[n.mark] = 0
	return n.goOn
}

func (n *sharedReactive) tick(r *sharedRecord) Status {
	was := int(r.marks[n.mark]) - 1
	for k := range n.children {
		c := &n.children[k]
		var s Status
		switch {
		case c.test != nil && c.test(r.agent) != c.want:
			if k == was {
				c.node.halt(r)
			}
			s = c.onMiss
		case c.node == nil:
			s = c.onHit
		default:
			s = c.node.tick(r)
		}
		if s != n.goOn {
			if was > k {
				n.children[was].node.halt(r)
			}
			return n.report(r, s, k)
		}
	}
	r.marks[n.mark] = 0
	return n.goOn
}

func (n *sharedMemory) tick(r *sharedRecord) Status {
	for cursor := r.count(n.count); ; {
		child := &n.children[*cursor]
		fresh := !child.running(r)
		if s := child.tick(r); s != Success {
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
	resumed, successes, failures := r.marks[n.mark] != 0, r.count(n.count), r.count(n.count+1)
	for k := range n.children {
		child := &n.children[k]
		if resumed && !child.running(r) {
			continue
		}
		switch child.tick(r) {
		case Success:
			*successes++
		case Failure:
			*failures++
		}
		if s := n.parallelResult(*successes, *failures); s != Running {
			n.halt(r)
			return s
		}
	}
	return n.report(r, Running, 0)
}

func (n *sharedParallel) halt(r *sharedRecord) {
	r.marks[n.mark], *r.count(n.count), *r.count(n.count + 1) = 0, 0, 0
	for k := range n.children {
		n.children[k].halt(r)
	}
}

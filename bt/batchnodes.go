package bt

// chain is the sequences and fallbacks. Those who go on from one child reach the
// next. Unless the node is reactive, an agent that is running skips ahead to the
// child that it runs in.
func (p *batchPass) chain(n *batchNode, agents, goOn, stop []uint64) {
	reach, buffers := agents, [2][]uint64{p.take(), p.take()}
	resumes := n.kind == kindSequence && n.canRun
	if resumes {
		reach = buffers[1][:len(agents)]
		running, inFirst := p.window(*n.running)[:len(agents)], p.window(*n.kids[0].running)[:len(agents)]
		for w, word := range agents {
			reach[w] = word &^ (running[w] &^ inFirst[w])
		}
	}
	last := len(n.kids) - 1
	for k, child := range n.kids[:last] {
		next := buffers[k%2]
		if resumes && n.kids[k+1].canRun {
			intersect(next, agents, p.window(*n.kids[k+1].running))
		} else {
			clear(next)
		}
		p.tickChild(n, child, reach, next, stop)
		reach = next
	}
	p.tickChild(n, n.kids[last], reach, goOn, stop)
}

// loop goes round at most twice, since the second time every child is fresh.
func (p *batchPass) loop(n *batchNode, agents, finished, stop []uint64) {
	outer := p.scope
	again, cycled, stopped := p.take(), p.takeEmpty(), p.takeEmpty()
	copy(again, p.window(*n.kids[0].running))
	p.tickChild(n, n.kids[0], agents, cycled, stopped)
	intersect(again, again, cycled)
	p.countCycles(n, agents, cycled, stopped, finished)
	merge(stop, stopped)
	if subtract(again, again, finished); empty(again) {
		return
	}
	clear(cycled)
	clear(stopped)
	p.scope = again
	p.tickChild(n, n.kids[0], again, cycled, stopped)
	p.countCycles(n, again, cycled, stopped, finished)
	merge(stop, stopped)
	p.scope = outer
}

// countCycles adds to finished those that have done their last cycle, and clears
// the counts of all that finished, stopped or were preempted.
func (p *batchPass) countCycles(n *batchNode, agents, cycled, stopped, finished []uint64) {
	if n.goal < 0 {
		return
	}
	scope := p.scope[:len(agents)]
	cycled, stopped, finished = cycled[:len(agents)], stopped[:len(agents)], finished[:len(agents)]
	for w, word := range agents {
		count := n.count.at(p.lo + w)
		done := count.equal(cycled[w], n.goal-1)
		count.advance(cycled[w], done|stopped[w]|scope[w]&^word)
		finished[w] |= done
	}
}

// memory keeps its cursor as a column for each child, of the agents that are at it.
func (p *batchPass) memory(n *batchNode, agents, succeeded, failed []uint64) {
	reach, resumed, passed := p.take()[:len(agents)], p.take()[:len(agents)], p.take()[:len(agents)]
	intersect(reach, agents, p.window(n.cursors[0]))
	for k, child := range n.kids {
		copy(resumed, p.window(*child.running))
		clear(passed)
		p.tick(child, reach, passed, failed)
		here, next := p.window(n.cursors[k])[:len(agents)], p.window(n.cursors[(k+1)%len(n.kids)])[:len(agents)]
		for w, word := range agents {
			reach[w] = word&next[w] | passed[w]&resumed[w]
			here[w] &^= passed[w]
			next[w] |= passed[w]
		}
	}
	merge(succeeded, passed)
}

// parallel halts its children itself, after them all, to keep them in order.
func (p *batchPass) parallel(n *batchNode, agents, succeeded, failed []uint64) {
	outer, resumed := p.scope, p.window(*n.running)
	reach, won, lost := p.take(), p.take(), p.take()
	p.scope = reach
	for _, child := range n.kids {
		for w, unfinished := range p.window(*child.running) {
			reach[w] = agents[w] &^ (succeeded[w] | failed[w]) & (unfinished | ^resumed[w])
		}
		if empty(reach) {
			continue
		}
		clear(won)
		clear(lost)
		p.tick(child, reach, won, lost)
		for w, word := range reach {
			successes, failures := n.count.at(p.lo+w), n.failures.at(p.lo+w)
			successes.advance(won[w], 0)
			failures.advance(lost[w], 0)
			enough := successes.equal(word, n.goal) // a goal of 0 has no digits to differ
			succeeded[w] |= enough
			failed[w] |= (failures.equal(word, n.failAt) | failures.equal(word, n.outOfReach)) &^ enough
		}
	}
	for w, word := range agents {
		reach[w] = outer[w]&^word | word&(succeeded[w]|failed[w])
	}
	p.halt(n.Index+1, n.End, reach)
	p.forget(n, reach)
	p.scope = outer
}

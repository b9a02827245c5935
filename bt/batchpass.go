package bt

// A batchPass takes one chunk of agents through the tree. All its sets are
// slices of the same length, whose first word is word lo of the crowd's columns.
type batchPass struct {
	nodes    []batchNode
	lo, hi   int
	scratch  []uint64
	used     int
	requests []Request
	_        [64]byte // keeps two workers off one cache line
}

func (p *batchPass) begin(lo, hi int) { p.lo, p.hi, p.used = lo, hi, 0 }

// window returns this chunk's part of a column.
func (p *batchPass) window(c column) []uint64 { return c[p.lo:p.hi] }

// take returns a set of unknown content, valid until the caller's tick ends.
func (p *batchPass) take() []uint64 {
	start := p.used
	p.used += p.hi - p.lo
	return p.scratch[start:p.used:p.used]
}

func (p *batchPass) set(words []uint64) Set { return Set{First: Agent(64 * p.lo), Bits: words} }

// tick ticks n for agents, and overwrites succeeded and failed with those that
// finished.
func (p *batchPass) tick(n *batchNode, agents, succeeded, failed []uint64) {
	used := p.used
	// A Fallback is a Sequence, and a retry a Repeat, with the two sets exchanged.
	goOn, stop := n.orient(succeeded, failed)
	switch n.kind {
	case kindCondition:
		p.condition(n, agents, succeeded, failed)
	case kindAction:
		p.action(n, agents, succeeded, failed)
	case kindMap:
		p.mapResult(n, agents, succeeded, failed)
	case kindSequence:
		p.sequence(n, agents, goOn, stop)
	case kindReactive:
		p.reactive(n, agents, goOn, stop)
	case kindKeep:
		p.tick(n.kids[0], agents, succeeded, failed)
		clear(succeeded)
	case kindLoop:
		p.loop(n, agents, goOn, stop)
	case kindMemory:
		p.memory(n, agents, succeeded, failed)
	case kindParallel:
		p.parallel(n, agents, succeeded, failed)
	default:
		copy(goOn, agents)
		clear(stop)
	}
	if n.ownsColumn() {
		running, succeeded, failed := p.window(*n.running)[:len(agents)], succeeded[:len(agents)], failed[:len(agents)]
		for w, word := range agents {
			running[w] = (running[w] | word) &^ (succeeded[w] | failed[w])
		}
	}
	p.used = used
}

// orient exchanges two sets if the node goes on at failure.
func (n *batchNode) orient(a, b []uint64) (first, second []uint64) {
	if n.goOn == Failure {
		return b, a
	}
	return a, b
}

// tickChild ticks a child of n, and splits the agents by what that means to n.
func (p *batchPass) tickChild(n, child *batchNode, agents, goOn, stop []uint64) {
	succeeded, failed := n.orient(goOn, stop)
	p.tick(child, agents, succeeded, failed)
}

func (p *batchPass) mapResult(n *batchNode, agents, succeeded, failed []uint64) {
	onSuccess, onFailure := n.results[Success], n.results[Failure]
	if onSuccess == Failure {
		succeeded, failed = failed, succeeded
	}
	p.tick(n.kids[0], agents, succeeded, failed)
	if onSuccess == onFailure {
		merge(succeeded, failed)
		clear(failed)
	}
}

// sequence and reactive pass the goOn set of each child to the next. In a
// sequence, an agent whose child is running joins at that child.
func (p *batchPass) sequence(n *batchNode, agents, goOn, stop []uint64) {
	reach, stopped := p.take(), p.take()
	subtract(goOn, agents, p.window(*n.running))
	clear(stop)
	for _, child := range n.kids {
		running, reach, goOn := p.window(*child.running)[:len(agents)], reach[:len(agents)], goOn[:len(agents)]
		var anyone uint64
		for w, word := range agents {
			reach[w] = goOn[w] | word&running[w]
			anyone |= reach[w]
		}
		if anyone != 0 {
			p.tickChild(n, child, reach, goOn, stopped)
			merge(stop, stopped)
		}
	}
}

// In a reactive node, an agent that stopped at an earlier child halts this one.
func (p *batchPass) reactive(n *batchNode, agents, goOn, stop []uint64) {
	reach, stopped := p.take(), p.take()
	p.tickChild(n, n.kids[0], agents, goOn, stop)
	for _, child := range n.kids[1:] {
		if child.canRun {
			subtract(stopped, agents, goOn)
			p.halt(child.Index, child.End, stopped)
		}
		if !empty(goOn) {
			copy(reach, goOn)
			p.tickChild(n, child, reach, goOn, stopped)
			merge(stop, stopped)
		}
	}
}

// loop goes round at most twice, since the second time every child is fresh.
func (p *batchPass) loop(n *batchNode, agents, finished, stop []uint64) {
	reach, resumed, cycled, stopped := p.take(), p.take(), p.take(), p.take()
	copy(reach, agents)
	clear(finished)
	clear(stop)
	for !empty(reach) {
		copy(resumed, p.window(*n.kids[0].running))
		p.tickChild(n, n.kids[0], reach, cycled, stopped)
		for w := range reach {
			if n.goal > 0 {
				count := n.count.at(p.lo + w)
				count.increment(cycled[w])
				finished[w] |= count.equal(cycled[w], n.goal)
				count.reset(finished[w] | stopped[w])
			}
			stop[w] |= stopped[w]
			reach[w] = cycled[w] & resumed[w] &^ finished[w]
		}
	}
}

func (p *batchPass) memory(n *batchNode, agents, succeeded, failed []uint64) {
	waiting, reach, resumed, stopped := p.take(), p.take(), p.take(), p.take()
	copy(waiting, agents)
	clear(failed)
	for k, child := range n.kids {
		for w := range reach {
			reach[w] = n.count.at(p.lo+w).equal(waiting[w], int32(k))
		}
		if empty(reach) {
			clear(succeeded)
			continue
		}
		copy(resumed, p.window(*child.running))
		p.tick(child, reach, succeeded, stopped)
		for w := range reach {
			n.count.at(p.lo + w).increment(succeeded[w])
			waiting[w] = waiting[w]&^reach[w] | succeeded[w]&resumed[w]
			failed[w] |= stopped[w]
		}
	}
	for w, word := range succeeded {
		n.count.at(p.lo + w).reset(word)
	}
}

func (p *batchPass) parallel(n *batchNode, agents, succeeded, failed []uint64) {
	reach, won, lost := p.take(), p.take(), p.take()
	resumed := p.window(*n.running)
	clear(succeeded)
	clear(failed)
	for _, child := range n.kids {
		for w, unfinished := range p.window(*child.running) {
			reach[w] = agents[w] &^ (succeeded[w] | failed[w]) & (unfinished | ^resumed[w])
		}
		if empty(reach) {
			continue
		}
		p.tick(child, reach, won, lost)
		for w, word := range reach {
			successes, failures := n.count.at(p.lo+w), n.failures.at(p.lo+w)
			successes.increment(won[w])
			failures.increment(lost[w])
			succeeded[w] |= successes.equal(word, n.goal) // a goal of 0 has no digits to differ
			failed[w] |= (failures.equal(word, n.failAt) | failures.equal(word, n.outOfReach)) &^ succeeded[w]
		}
	}
	for w := range reach {
		reach[w] = succeeded[w] | failed[w]
	}
	p.halt(n.Index+1, n.End, reach)
	p.forget(n, reach)
}

// halt halts, for agents, the running nodes from index first up to end.
func (p *batchPass) halt(first, end int, agents []uint64) {
	used, halted := p.used, p.take()[:len(agents)]
	for i := first; i < end; {
		n := &p.nodes[i]
		if n.kind == kindMap {
			i++
			continue
		}
		var anyone uint64
		if n.canRun {
			running := p.window(*n.running)[:len(agents)]
			for w, word := range agents {
				halted[w] = running[w] & word
				running[w] &^= word
				anyone |= halted[w]
			}
		}
		if anyone == 0 {
			i = n.End
			continue
		}
		if n.kind == kindAction {
			p.haltAction(n, halted)
		} else if n.counts() && n.kind != kindMemory {
			p.forget(n, halted)
		}
		i++
	}
	p.used = used
}

// forget clears the node's counts for agents.
func (p *batchPass) forget(n *batchNode, agents []uint64) {
	for w, word := range agents {
		n.count.at(p.lo + w).reset(word)
		n.failures.at(p.lo + w).reset(word)
	}
}

func merge(into, from []uint64) {
	into = into[:len(from)]
	for w, word := range from {
		into[w] |= word
	}
}

func subtract(into, from, without []uint64) {
	into, without = into[:len(from)], without[:len(from)]
	for w, word := range from {
		into[w] = word &^ without[w]
	}
}

func empty(set []uint64) bool {
	for _, word := range set {
		if word != 0 {
			return false
		}
	}
	return true
}

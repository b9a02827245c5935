package bt

import "math/bits"

// The batch engine calls a leaf's set function if it has one, and otherwise its
// function for one agent in a loop, with no branch on the result.

func (p *batchPass) condition(n *batchNode, agents, succeeded, failed []uint64) {
	passed := p.takeEmpty()[:len(agents)]
	if n.condition.TestSet != nil {
		n.condition.TestSet(p.set(agents), p.set(passed))
	} else {
		for w, word := range agents {
			passed[w] = testEach(n.condition.Test, Agent(64*(p.lo+w)), word)
		}
	}
	succeeded, failed = succeeded[:len(agents)], failed[:len(agents)]
	for w, word := range agents {
		succeeded[w] |= word & passed[w]
		failed[w] |= word &^ passed[w]
	}
}

func testEach(test func(Agent) bool, first Agent, agents uint64) (passed uint64) {
	for ; agents != 0; agents &= agents - 1 {
		var holds uint64
		if test(first + Agent(bits.TrailingZeros64(agents))) {
			holds = 1
		}
		passed |= agents & -agents & -holds
	}
	return passed
}

func (p *batchPass) action(n *batchNode, agents, succeeded, failed []uint64) {
	running, scope := p.window(*n.running)[:len(agents)], p.scope[:len(agents)]
	fresh, won, lost := p.take()[:len(agents)], p.take()[:len(agents)], p.take()[:len(agents)]
	if n.action.Halt != nil {
		halted := won
		for w, word := range agents {
			halted[w] = running[w] & scope[w] &^ word
		}
		p.haltAction(n, halted)
	}
	subtract(fresh, agents, running)
	switch {
	case n.jobs != nil:
		p.deferred(n.jobs, fresh, won, lost)
	case n.action.TickSet != nil:
		clear(won)
		clear(lost)
		n.action.TickSet(p.set(agents), p.set(fresh), p.set(won), p.set(lost))
	default:
		for w, word := range agents {
			won[w], lost[w] = n.tickEach(Agent(64*(p.lo+w)), word, fresh[w])
		}
	}
	succeeded, failed = succeeded[:len(agents)], failed[:len(agents)]
	for w, word := range agents {
		notLost := word &^ lost[w]
		failed[w] |= word ^ notLost
		succeeded[w] |= notLost & won[w]
		running[w] = running[w]&^scope[w] | notLost&^won[w]
	}
}

func (s *step) tickEach(first Agent, agents, fresh uint64) (succeeded, failed uint64) {
	var low, high uint64
	for ; agents != 0; agents &= agents - 1 {
		i := bits.TrailingZeros64(agents) & 63
		result := uint64(s.checked(s.action.Tick(first+Agent(i), fresh>>i&1 != 0)))
		low |= result & 1 << i
		high |= result >> 1 << i
	}
	return low &^ high, high &^ low
}

// deferred touches only the agents that launch. Waiting costs a word operation.
func (p *batchPass) deferred(j *jobs, fresh, won, lost []uint64) {
	open, answers := p.window(j.open)[:len(fresh)], p.window(j.won)[:len(fresh)]
	won, lost = won[:len(fresh)], lost[:len(fresh)]
	for w, word := range fresh {
		open[w] |= word
		won[w], lost[w] = answers[w]&^open[w], ^(answers[w] | open[w])
	}
	requests := p.requests
	for a := range p.set(fresh).All() {
		j.serials[a]++
		requests = append(requests, j.request(a, false))
	}
	p.requests = requests
}

// haltAction tells the action that agents were halted. It may change that set.
func (p *batchPass) haltAction(n *batchNode, agents []uint64) {
	if j := n.jobs; j != nil {
		open := p.window(j.open)
		for w := range agents {
			agents[w] &= open[w]
			open[w] &^= agents[w]
		}
		for a := range p.set(agents).All() {
			p.requests = append(p.requests, j.request(a, true))
		}
	} else if n.action.Halt != nil {
		for a := range p.set(agents).All() {
			n.action.Halt(a)
		}
	}
}

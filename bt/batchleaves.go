package bt

import "math/bits"

// The batch engine calls a leaf's set function if it has one, and otherwise its
// function for one agent in a loop, with no branch on the result.

func (p *batchPass) condition(n *batchNode, agents, succeeded, failed []uint64) {
	succeeded, failed = succeeded[:len(agents)], failed[:len(agents)]
	if n.condition.TestSet != nil {
		clear(succeeded)
		n.condition.TestSet(p.set(agents), p.set(succeeded))
	} else {
		for w, word := range agents {
			succeeded[w] = testEach(n.condition.Test, Agent(64*(p.lo+w)), word)
		}
	}
	for w, word := range agents {
		succeeded[w] &= word
		failed[w] = word &^ succeeded[w]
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
	fresh, succeeded, failed := p.take(), succeeded[:len(agents)], failed[:len(agents)]
	subtract(fresh, agents, p.window(*n.running))
	switch {
	case n.jobs != nil:
		p.deferred(n.jobs, agents, fresh, succeeded, failed)
	case n.action.TickSet != nil:
		clear(succeeded)
		clear(failed)
		n.action.TickSet(p.set(agents), p.set(fresh), p.set(succeeded), p.set(failed))
		for w, word := range agents {
			failed[w] &= word
			succeeded[w] &= word &^ failed[w]
		}
	default:
		for w, word := range agents {
			succeeded[w], failed[w] = n.tickEach(Agent(64*(p.lo+w)), word, fresh[w])
		}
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
func (p *batchPass) deferred(j *jobs, agents, fresh, succeeded, failed []uint64) {
	open, won := p.window(j.open), p.window(j.won)
	for w, word := range agents {
		open[w] |= fresh[w]
		answered := word &^ open[w]
		succeeded[w], failed[w] = answered&won[w], answered&^won[w]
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

package bt

// A Job names one launch of a [Deferred] leaf. It is plain data: a game may keep
// it for as long as the work takes, compare it and save it with its own state.
type Job struct {
	Agent Agent
	// Node is the leaf's [Node.Index].
	Node int32
	// Serial counts the launches of this leaf under this agent number. It tells a
	// job from those before it, even those of an agent since removed.
	Serial uint32
}

// A Request asks the game to launch a job, or to cancel one.
//
// A preempting leaf is ticked before the old one is halted, so the new launch
// comes before the old cancel. A game that keeps one job for each agent should
// compare the canceled Job with the one it has.
type Request struct {
	Job
	// Tag is the leaf's [Deferred.Tag].
	Tag    int32
	Cancel bool
}

// jobs is the state of one deferred leaf for all agents. Every engine uses it,
// so all follow one protocol.
type jobs struct {
	node, tag int32
	open      column // launched, and neither answered nor canceled
	won       column // the last answer was Success
	serials   []uint32
	requests  *[]Request // the crowd's
}

// jobBits is the size of one agent's part of a jobs table.
const jobBits = 1 + 1 + 32

func (j *jobs) grow(words int) {
	j.open, j.won = extend(j.open, words), extend(j.won, words)
	j.serials = extend(j.serials, 64*words)
}

// appendRequest fills the request in place. Building it aside and copying it
// would read narrow stores back with a wide load, which stalls.
func (j *jobs) appendRequest(list []Request, a Agent, cancel bool) []Request {
	list = append(list, Request{})
	r := &list[len(list)-1]
	r.Agent, r.Node, r.Serial, r.Tag, r.Cancel = a, j.node, j.serials[a], j.tag, cancel
	return list
}

// tick and halt are the leaf as the engines that take one agent at a time see it.

func (j *jobs) tick(a Agent, fresh bool) Status {
	switch {
	case fresh:
		j.serials[a]++
		j.open.put(a, true)
		*j.requests = j.appendRequest(*j.requests, a, false)
		return Running
	case j.open.has(a):
		return Running
	}
	return Failure - Status(j.won.bit(a))
}

func (j *jobs) halt(a Agent) {
	if j.open.has(a) {
		j.open.put(a, false)
		*j.requests = j.appendRequest(*j.requests, a, true)
	}
}

// Answer ends a job with Success or Failure, which its leaf returns when a tick
// next reaches it. Answer reports whether the job was still open. An answer
// that comes after a cancel, a removal or another answer changes nothing.
func (c *Crowd) Answer(job Job, result Status) bool {
	c.mustBeIdle("Answer")
	if result-Success > Failure-Success {
		panic("bt: an answer must be Success or Failure")
	}
	if uint(job.Node) >= uint(len(c.plan.steps)) {
		return false
	}
	j, a := c.plan.steps[job.Node].jobs, job.Agent
	if j == nil || uint(a) >= uint(len(j.serials)) || j.serials[a] != job.Serial || !j.open.has(a) {
		return false
	}
	j.open.put(a, false)
	j.won.put(a, result == Success)
	return true
}

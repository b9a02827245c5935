// Package guardpost is what the forms of the guards scenario have in common: the
// tree, the protocol for deferred actions, and the leaves for guards in structs.
// A form adds an engine and a layout.
package guardpost

import (
	"example.com/dodbench/bt"
	"example.com/dodbench/internal/pool"
	"example.com/dodbench/scenarios"
)

// A Squad is the guards of one tree in one layout, numbered from 0.
type Squad interface {
	// Think ticks every guard once. Its result is valid until the next call.
	Think(enemy, noise []uint8) []bt.Request
	// Answer ends a job and sets its guard's goal, unless the job was canceled.
	Answer(job bt.Job, result bt.Status, goal uint8)
	Guard(a int) scenarios.Guard
	Close()
}

// A post is a squad and the game systems that serve it.
type post struct {
	*scenarios.Squad
	squad    Squad
	counts   []scenarios.GuardRequests
	launched [scenarios.ReplyDelay + 1][]bt.Job // by tick, in a ring
}

// A World is a form of guards.
type World struct {
	in    *scenarios.Guards
	tick  int
	posts []post

	workers  *pool.Pool
	parts    int
	tickPart func(part int)
}

// guardsPerWorker is the least work that repays handing it to another core.
const guardsPerWorker = 2048

// New returns a world whose squads are shared out among a number of workers.
func New(in *scenarios.Guards, workers int, newSquad func(*scenarios.Squad) Squad) *World {
	w := &World{in: in, posts: make([]post, len(in.Squads)), workers: pool.New(workers)}
	for k := range w.posts {
		p, s := &w.posts[k], &in.Squads[k]
		p.Squad, p.squad, p.counts = s, newSquad(s), make([]scenarios.GuardRequests, s.N)
		for i := range p.launched {
			p.launched[i] = make([]bt.Job, 0, min(s.N, 16+s.N/8))
		}
	}
	w.parts = w.workers.Parts(in.N, guardsPerWorker)
	w.tickPart = func(part int) {
		for k := len(w.posts) * part / w.parts; k < len(w.posts)*(part+1)/w.parts; k++ {
			p := &w.posts[k]
			w.serve(p, p.squad.Think(in.Senses(w.tick, p.Squad)))
		}
	}
	return w
}

// Tick lets every squad think, and serves its requests.
func (w *World) Tick() {
	w.workers.Run(w.parts, w.tickPart)
	w.tick++
}

// serve is the write stage. A canceled job stays in the ring, since its answer
// will be ignored.
func (w *World) serve(p *post, requests []bt.Request) {
	launched := p.launched[w.tick%len(p.launched)][:0]
	for i := range requests {
		if r := &requests[i]; r.Cancel {
			p.counts[r.Agent].Canceled++
		} else {
			p.counts[r.Agent].Launched++
			launched = append(launched, r.Job)
		}
	}
	p.launched[w.tick%len(p.launched)] = launched

	for _, job := range p.launched[(w.tick+1)%len(p.launched)] {
		goal, granted := w.in.Reply(w.tick, p.First+int(job.Agent))
		p.squad.Answer(job, either(granted, bt.Success, bt.Failure), goal)
	}
}

// either picks without a branch, which Go does for a word and not for a byte.
func either(first bool, a, b bt.Status) bt.Status {
	status := uint32(b)
	if first {
		status = uint32(a)
	}
	return bt.Status(status)
}

// Snapshot returns the guards in order of id.
func (w *World) Snapshot() []scenarios.GuardState {
	all := make([]scenarios.GuardState, 0, w.in.N)
	for k := range w.posts {
		for a, counts := range w.posts[k].counts {
			all = append(all, scenarios.GuardState{Guard: w.posts[k].squad.Guard(a), GuardRequests: counts})
		}
	}
	return all
}

// Close ends the world's goroutines.
func (w *World) Close() {
	w.workers.Close()
	for k := range w.posts {
		w.posts[k].squad.Close()
	}
}

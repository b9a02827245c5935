// Package guardpost is what the forms of the guards scenario have in common: the
// tree, the protocol for deferred actions, and the leaves for guards in structs.
// A form adds an engine, a layout, and a [Plan] for which guards it takes together.
package guardpost

import (
	"runtime"
	"slices"

	"example.com/dodbench/bt"
	"example.com/dodbench/internal/pool"
	"example.com/dodbench/scenarios"
)

// A Troop is the guards of a [Roster] in one layout, numbered from 0.
type Troop interface {
	// Think ticks every guard once. The senses are padded to a multiple of 64 guards.
	// Its result is valid until the next call.
	Think(enemy, noise []uint8) []bt.Request
	// Answer ends a job and sets its guard's goal, unless the job was canceled.
	Answer(job bt.Job, result bt.Status, goal uint8)
	Guard(a int) scenarios.Guard
}

// A Plan says which guards make a troop.
type Plan struct {
	Group Grouping
	// GuardsPerCore, if set, shares the guards out among the cores, each of which
	// has troops of its own. It is the least work that repays using another core.
	GuardsPerCore int
}

// A post is a troop and the game systems that serve it.
type post struct {
	*Roster
	troop    Troop
	counts   []scenarios.GuardRequests
	launched [scenarios.ReplyDelay + 1][]bt.Job // by tick, in a ring
}

// A World is a form of guards.
type World struct {
	in    *scenarios.Guards
	tick  int
	posts [][]post // by worker

	workers  *pool.Pool
	tickPart func(part int)
}

// New returns a world with a troop for each roster of the plan.
func New(in *scenarios.Guards, plan Plan, newTroop func(*Roster) Troop) *World {
	parts := 1
	if plan.GuardsPerCore > 0 {
		parts = max(1, min(runtime.GOMAXPROCS(0), in.N/plan.GuardsPerCore))
	}
	w := &World{in: in, posts: make([][]post, parts), workers: pool.New(parts)}
	groups := plan.Group(in.Squads)
	for part := range w.posts {
		lo, hi := pool.Span(in.N, parts, part)
		for _, r := range rostersBetween(groups, lo, hi) {
			p := post{Roster: r, troop: newTroop(r), counts: make([]scenarios.GuardRequests, r.N)}
			for i := range p.launched {
				p.launched[i] = make([]bt.Job, 0, min(r.N, 16+r.N/8))
			}
			w.posts[part] = append(w.posts[part], p)
		}
	}
	w.tickPart = func(part int) {
		enemy, noise := in.Senses(w.tick)
		for k := range w.posts[part] {
			p := &w.posts[part][k]
			w.serve(p, p.troop.Think(p.gather(enemy, noise)))
		}
	}
	return w
}

// Tick lets every troop think, and serves its requests.
func (w *World) Tick() {
	w.workers.Run(len(w.posts), w.tickPart)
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
		goal, granted := w.in.Reply(w.tick, p.ID(int(job.Agent)))
		p.troop.Answer(job, either(granted, bt.Success, bt.Failure), goal)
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
	all := make([]scenarios.GuardState, w.in.N)
	for _, p := range slices.Concat(w.posts...) {
		for a, counts := range p.counts {
			all[p.ID(a)] = scenarios.GuardState{Guard: p.troop.Guard(a), GuardRequests: counts}
		}
	}
	return all
}

// Close ends the world's goroutines.
func (w *World) Close() { w.workers.Close() }

package aos

// guards, with no tree: ifs choose a branch, and each branch is a small state
// machine, in guards_branches.go. It is the floor for any engine that takes one
// guard at a time.
//
//	[guard 6|branch step count leg answer serial 6][guard 6|...] ...
//
// A tick uses and fetches 12 bytes per guard. What differs between trees is data,
// so one loop serves them all.

import (
	"example.com/dodbench/bt"
	"example.com/dodbench/internal/forms/guardpost"
	"example.com/dodbench/scenarios"
)

// A branch is one of a guard's choices.
type branch uint8

const (
	patrolBranch branch = iota
	fleeBranch
	attackBranch
	chaseBranch
	healBranch
	investigateBranch
)

type scriptedGuard struct {
	scenarios.Guard
	branch branch
	step   step
	count  uint8     // shots fired, paths refused, or the kind of noise
	leg    uint8     // of the patrol, which outlasts other branches
	answer bt.Status // to the last job; Running while that is open
	serial uint8     // of the last job
}

type scriptedTroop struct {
	squads   []scenarios.Squad
	guards   []scriptedGuard
	requests []bt.Request
	_        [128]byte // keeps two cores' troops off one cache line
}

// NewGuardsIfs returns the form ifs of guards.
func NewGuardsIfs(in *scenarios.Guards) scenarios.Form[[]scenarios.GuardState] {
	return newScriptedGuards(in, guardpost.Plan{Group: guardpost.Together})
}

// NewGuardsIfsParallel returns the form ifs-par of guards. It has a Close method.
func NewGuardsIfsParallel(in *scenarios.Guards) scenarios.Form[[]scenarios.GuardState] {
	return newScriptedGuards(in, guardpost.Plan{Group: guardpost.Together, GuardsPerCore: 256})
}

func newScriptedGuards(in *scenarios.Guards, plan guardpost.Plan) *guardpost.World {
	return guardpost.New(in, plan, func(r *guardpost.Roster) guardpost.Troop {
		t := &scriptedTroop{squads: r.Squads, guards: make([]scriptedGuard, r.N)}
		t.requests = make([]bt.Request, 0, 16+r.N/4)
		for a := range t.guards {
			t.guards[a].Guard = in.Guard(r.ID(a))
		}
		return t
	})
}

func (t *scriptedTroop) Think(enemy, noise []uint8) []bt.Request {
	t.requests = t.requests[:0]
	first := 0
	for k := range t.squads {
		s := &t.squads[k]
		t.thinkSquad(s, first, enemy[first:], noise[first:])
		first += s.N
	}
	return t.requests
}

func (t *scriptedTroop) thinkSquad(s *scenarios.Squad, first int, enemy, noise []uint8) {
	guards := t.guards[first:][:s.N]
	enemy, noise = enemy[:len(guards)], noise[:len(guards)]
	for i := range guards {
		a, g, distance, hears := first+i, &guards[i], enemy[i], noise[i] < scenarios.NoiseLevels
		switch {
		case distance < s.Sight && g.HP < s.FleeBelow && !s.Fearless && (!s.Stubborn || distance >= s.Reach):
			t.enter(a, g, fleeBranch)
			g.step = g.flee()
		case distance < s.Sight && distance < s.Reach:
			t.enter(a, g, attackBranch)
			g.step = g.attack(s)
		case distance < s.Sight && !s.Rooted && !g.outOfPaths():
			t.enter(a, g, chaseBranch)
			g.step = t.chase(a, g)
		case g.HP < s.HealBelow && (!s.Curious || !hears) && !g.refused(healBranch):
			t.enter(a, g, healBranch)
			g.step = t.heal(a, g, s)
		case hears:
			t.enter(a, g, investigateBranch)
			g.step = t.investigate(a, g, s, noise[i])
		default:
			t.enter(a, g, patrolBranch)
			g.step = g.patrol(s)
		}
	}
}

// refused reports whether the guard is in branch b, and its request there has failed.
func (g *scriptedGuard) refused(b branch) bool {
	return g.answer == bt.Failure && g.branch == b && g.step == asking
}

// outOfPaths reports whether the last attempt of a chase has failed.
func (g *scriptedGuard) outOfPaths() bool {
	return g.refused(chaseBranch) && g.count == scenarios.PathAttempts-1
}

// enter lets a guard go on with branch b, or else start it.
func (t *scriptedTroop) enter(a int, g *scriptedGuard, b branch) {
	if g.branch != b {
		t.preempt(a, g, b)
	}
}

// preempt halts what the guard left running, in favor of branch b.
func (t *scriptedTroop) preempt(a int, g *scriptedGuard, b branch) {
	if g.step == restoring {
		g.Fumbles++
	}
	if g.answer == bt.Running {
		t.requests = append(t.requests, bt.Request{Job: g.job(a), Cancel: true})
	}
	g.branch, g.step, g.answer = b, starting, bt.Fresh
}

// ask launches a job, for a path or a medic.
func (t *scriptedTroop) ask(a int, g *scriptedGuard) step {
	g.answer, g.serial = bt.Running, g.serial+1
	t.requests = append(t.requests, bt.Request{Job: g.job(a)})
	return asking
}

func (g *scriptedGuard) job(a int) bt.Job {
	return bt.Job{Agent: bt.Agent(a), Serial: uint32(g.serial)}
}

func (t *scriptedTroop) Answer(job bt.Job, result bt.Status, goal uint8) {
	if g := &t.guards[job.Agent]; g.answer == bt.Running && uint32(g.serial) == job.Serial {
		g.answer, g.Goal = result, goal
	}
}

func (t *scriptedTroop) Guard(a int) scenarios.Guard { return t.guards[a].Guard }

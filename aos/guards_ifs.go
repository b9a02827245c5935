package aos

// guards, with no tree: the same decisions as ifs, and a state machine for what
// is running. It is the floor for any engine that takes one guard at a time.
//
//	[guard 6|task count leg answer serial 6][guard 6|...] ...
//
// A tick uses and fetches 12 bytes per guard.

import (
	"example.com/dodbench/bt"
	"example.com/dodbench/internal/forms/guardpost"
	"example.com/dodbench/scenarios"
)

// A task is the action that a guard has left running.
type task uint8

const (
	idle task = iota
	fleeing
	aiming
	firing
	chasing
	walkingToNoise
	looking
	patrolling
	reloading // from here on, a halt has an effect
	bandaging
	askingForChase
	askingForMedic
	askingForNoise
)

type scriptedGuard struct {
	scenarios.Guard
	task   task
	count  uint8 // shots fired, paths refused, or the kind of noise
	leg    uint8 // of the patrol
	answer bt.Status
	serial uint16 // of the last job
}

type scriptedSquad struct {
	scenarios.Squad
	guards   []scriptedGuard
	requests []bt.Request
	// The guard that is thinking, and its task until that is resumed.
	agent     bt.Agent
	unresumed task
}

// NewGuardsIfs returns the form ifs of guards.
func NewGuardsIfs(in *scenarios.Guards) scenarios.Form[[]scenarios.GuardState] {
	return guardpost.New(in, 1, func(squad *scenarios.Squad) guardpost.Squad {
		s := &scriptedSquad{Squad: *squad, guards: make([]scriptedGuard, squad.N), requests: make([]bt.Request, 0, 16+squad.N/4)}
		for a := range s.guards {
			s.guards[a].Guard = in.Guard(squad.First + a)
		}
		return s
	})
}

func (s *scriptedSquad) Think(enemy, noise []uint8) []bt.Request {
	s.requests = s.requests[:0]
	enemy, noise = enemy[:len(s.guards)], noise[:len(s.guards)]
	for a := range s.guards {
		g := &s.guards[a]
		answer, serial := g.answer, g.serial
		s.agent, s.unresumed = bt.Agent(a), g.task
		switch {
		case enemy[a] < s.Sight && s.faceEnemy(g, enemy[a]):
		case g.HP < s.HealBelow && (!s.Curious || noise[a] >= scenarios.NoiseLevels) && s.heal(g):
		case noise[a] < scenarios.NoiseLevels:
			g.task = s.investigate(g, noise[a])
		default:
			g.task = s.patrol(g)
		}
		switch {
		case s.unresumed < reloading:
		case s.unresumed < askingForChase:
			g.Fumbles++
		case answer == bt.Running:
			s.requests = append(s.requests, bt.Request{Job: bt.Job{Agent: s.agent, Serial: uint32(serial)}, Cancel: true})
		}
	}
	return s.requests
}

// faceEnemy and heal report false if they failed, so that the next choice is tried.
func (s *scriptedSquad) faceEnemy(g *scriptedGuard, distance uint8) bool {
	switch {
	case g.HP < s.FleeBelow && (!s.Stubborn || distance >= s.Reach):
		g.task = fleeing.until(g.GoTo(g.task != fleeing, scenarios.Barracks, scenarios.RunSpeed))
	case distance < s.Reach:
		g.task = s.attack(g)
	case g.task == chasing || s.resume(askingForChase) && g.answer == bt.Success:
		g.task = chasing.until(g.Follow(scenarios.RunSpeed))
	case g.task != askingForChase:
		g.task, g.count = s.launch(g, askingForChase), 0
	case g.answer == bt.Failure:
		if g.count++; g.count == scenarios.PathAttempts {
			return false
		}
		s.launch(g, askingForChase)
	}
	return true
}

func (s *scriptedSquad) attack(g *scriptedGuard) task {
	switch {
	case s.resume(reloading):
		return reloading.until(g.Reload(false))
	case g.task == firing:
	case g.task != aiming && g.Ammo == 0:
		return reloading.until(g.Reload(true))
	case g.Wait(g.task != aiming, s.AimTicks):
		g.count = 0
	default:
		return aiming
	}
	if !g.Fire() {
		return reloading.until(g.Reload(true))
	}
	g.count++
	return firing.until(g.count == scenarios.Burst)
}

func (s *scriptedSquad) heal(g *scriptedGuard) bool {
	switch {
	case s.resume(bandaging):
		g.task = bandaging.until(g.Bandage(false))
	case !s.resume(askingForMedic):
		g.task = s.launch(g, askingForMedic)
	case g.answer == bt.Success:
		g.task = bandaging.until(g.Bandage(true))
	case g.answer == bt.Failure:
		return false
	}
	return true
}

func (s *scriptedSquad) investigate(g *scriptedGuard, noise uint8) task {
	switch {
	case g.task == looking:
		return looking.until(g.Wait(false, 0))
	case g.task == walkingToNoise:
	case !s.resume(askingForNoise):
		g.count = uint8(s.Response(noise))
		return s.launch(g, askingForNoise)
	case g.answer != bt.Success:
		return askingForNoise.until(g.answer == bt.Failure)
	}
	if !g.Follow(scenarios.WalkSpeed) {
		return walkingToNoise
	}
	return looking.until(g.Wait(true, scenarios.LookTicks(int(g.count))))
}

func (s *scriptedSquad) patrol(g *scriptedGuard) task {
	for fresh := g.task != patrolling; ; fresh = true {
		if (g.leg%2 == 0) != s.Idle {
			if !g.GoTo(fresh, s.Posts[g.leg/2], scenarios.WalkSpeed) {
				return patrolling
			}
		} else if !g.Wait(fresh, s.PostTicks) {
			return patrolling
		}
		if g.leg = (g.leg + 1) % 4; fresh || g.leg == 0 {
			return idle
		}
	}
}

func (t task) until(done bool) task {
	if done {
		return idle
	}
	return t
}

// resume reports whether t was left running, and if so spares it the halt.
func (s *scriptedSquad) resume(t task) bool {
	if s.unresumed != t {
		return false
	}
	s.unresumed = idle
	return true
}

func (s *scriptedSquad) launch(g *scriptedGuard, t task) task {
	g.answer, g.serial = bt.Running, g.serial+1
	s.requests = append(s.requests, bt.Request{Job: bt.Job{Agent: s.agent, Serial: uint32(g.serial)}})
	return t
}

func (s *scriptedSquad) Answer(job bt.Job, result bt.Status, goal uint8) {
	if g := &s.guards[job.Agent]; g.task >= askingForChase && uint32(g.serial) == job.Serial {
		g.answer, g.Goal = result, goal
	}
}

func (s *scriptedSquad) Guard(a int) scenarios.Guard { return s.guards[a].Guard }

func (s *scriptedSquad) Close() {}

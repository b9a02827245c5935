package aos

// guards, with no tree: the branches that guards_ifs.go chooses among. Each goes
// on from the guard's step, and returns the step that it leaves running.
//
//	flee         walking
//	attack       waiting ─> firing, or restoring its ammunition
//	chase        asking, and again if refused ─> walking
//	heal         asking ─> restoring its health
//	investigate  asking ─> walking ─> waiting
//	patrol       walking and waiting in turn

import (
	"example.com/dodbench/bt"
	"example.com/dodbench/scenarios"
)

// A step is how far a guard has come in its branch.
type step uint8

const (
	starting step = iota // nothing is running
	asking
	walking
	waiting
	firing
	restoring
)

// until returns s while its action runs, and then lets the branch start over.
func (s step) until(done bool) step {
	if done {
		return starting
	}
	return s
}

func (g *scriptedGuard) flee() step {
	return walking.until(g.GoTo(g.step == starting, scenarios.Barracks, scenarios.RunSpeed))
}

func (g *scriptedGuard) attack(s *scenarios.Squad) step {
	fresh := g.step == starting
	if g.step == restoring || fresh && g.Ammo == 0 {
		return restoring.until(g.Reload(fresh))
	}
	if g.step != firing {
		if aimed := s.Hasty || g.Wait(fresh, scenarios.AimTicks); !aimed {
			return waiting
		}
		g.count = 0
	}
	if fired := g.Fire(); !fired {
		return restoring.until(g.Reload(true))
	}
	g.count++
	return firing.until(g.count == scenarios.Burst)
}

func (t *scriptedTroop) chase(a int, g *scriptedGuard) step {
	switch {
	case g.step == starting:
		g.count = 0
		return t.ask(a, g)
	case g.answer == bt.Running:
		return asking
	case g.answer == bt.Failure:
		g.count++
		return t.ask(a, g)
	}
	return walking.until(g.Follow(scenarios.RunSpeed))
}

func (t *scriptedTroop) heal(a int, g *scriptedGuard, s *scenarios.Squad) step {
	switch {
	case g.step == starting && !s.Unaided:
		return t.ask(a, g)
	case g.answer == bt.Running:
		return asking
	}
	return restoring.until(g.Bandage(g.step != restoring))
}

func (t *scriptedTroop) investigate(a int, g *scriptedGuard, s *scenarios.Squad, noise uint8) step {
	switch {
	case g.step == waiting:
		return waiting.until(g.Wait(false, 0))
	case g.step == starting:
		g.count = uint8(s.Response(noise))
		return t.ask(a, g)
	case g.answer != bt.Success:
		return asking.until(g.answer == bt.Failure)
	}
	if arrived := g.Follow(scenarios.WalkSpeed); !arrived {
		return walking
	}
	return waiting.until(g.Wait(true, scenarios.LookTicks(int(g.count))))
}

// patrol starts the next leg in the same tick if the last one took several.
func (g *scriptedGuard) patrol(s *scenarios.Squad) step {
	for fresh := g.step == starting; ; fresh = true {
		if walks := (g.leg%2 == 0) != s.Idle; walks {
			if arrived := g.GoTo(fresh, scenarios.Post(g.leg/2), scenarios.WalkSpeed); !arrived {
				return walking
			}
		} else if rested := g.Wait(fresh, scenarios.PostTicks); !rested {
			return waiting
		}
		if g.leg++; g.leg == 2*s.Posts {
			g.leg = 0
		}
		if fresh || g.leg == 0 {
			return starting
		}
	}
}

package oop

// arena: an object for each fighter, bullet and pickup, and a method for each
// stage. The behavior tree is one tree of objects that all fighters share.
//
//	combatants  [type|ptr][type|ptr][type|ptr] ...      16 bytes each
//	                  |         |         |
//	heap        [Fighter 128] [Fighter 128] ...         bullets come from a pool
//
// Eight stages pass over the fighters, and each fetches 16 bytes and one or both
// of a fighter's cache lines to use 16 to 80 bytes. The methods that the loops
// here call are in arena_objects.go.

import (
	"example.com/dodbench/bt"
	"example.com/dodbench/internal/forms/arena"
	"example.com/dodbench/scenarios"
)

type battle struct {
	arena.Frame
	in          *scenarios.Arena
	combatants  []combatant
	fighters    []*fighter // the same objects by id, for those who know what they are looking for
	projectiles []projectile
	spare       []*bullet
	pickups     []collectible
	grid        *arena.Grid
	crowd       *bt.Crowd // of the living
	_           [128]byte // keeps two squads of oop-simd-par off one cache line
}

// NewArena returns the forms oop and oop-aged of arena.
func NewArena(in *scenarios.Arena, heap Heap) scenarios.Form[scenarios.ArenaState] {
	return newStagedBattle(in, heap, bt.Shared)
}

// NewArenaFlat returns the form oop-flat of arena, which differs from oop in the tree's engine.
func NewArenaFlat(in *scenarios.Arena) scenarios.Form[scenarios.ArenaState] {
	return newStagedBattle(in, Fresh, bt.Flat)
}

// A stagedBattle makes a pass for each stage.
type stagedBattle struct{ *battle }

func newStagedBattle(in *scenarios.Arena, heap Heap, engine bt.Engine) stagedBattle {
	b := stagedBattle{newBattle(in, heap)}
	b.crowd = b.newCrowd(engine)
	b.Frame = arena.NewFrame(b.move, b.file, b.damage, b.supply, b.regenerate, b.sense, b.think, b.steer, b.shoot, b.life)
	return b
}

// newBattle returns the objects. Each form adds its stages, and a crowd if it has a tree.
func newBattle(in *scenarios.Arena, heap Heap) *battle {
	b := &battle{
		in: in, combatants: make([]combatant, in.N), fighters: make([]*fighter, in.N), grid: arena.NewGrid(in),
		projectiles: make([]projectile, 0, in.MaxBullets()), spare: make([]*bullet, in.MaxBullets()),
	}
	for _, id := range heap.birthOrder(in.Seed, in.N) {
		f := &fighter{in.Fighter(int(id))}
		b.combatants[id], b.fighters[id] = f, f
	}
	for _, i := range heap.birthOrder(in.Seed, len(b.spare)) {
		b.spare[i] = &bullet{}
	}
	pickups := in.Pickups()
	b.pickups = make([]collectible, len(pickups))
	for _, id := range heap.birthOrder(in.Seed, len(pickups)) {
		b.pickups[id] = &pickup{pickups[id]}
	}
	return b
}

func (b *battle) newCrowd(engine bt.Engine) *bt.Crowd {
	in, all := b.in, b.fighters
	crowd := arena.NewCrowd(in.N, engine, arena.Leaves{
		Wounded:   func(a bt.Agent) bool { return all[a].Body.Wounded() },
		Unarmed:   func(a bt.Agent) bool { return all[a].Gun.Unarmed() },
		SeesEnemy: func(a bt.Agent) bool { return all[a].Senses.SeesEnemy },
		InRange:   func(a bt.Agent) bool { return all[a].Senses.InRange() },
		Flee:      func(a bt.Agent, _ bool) bt.Status { all[a].Intent.Flee(all[a].Senses.Enemy); return bt.Success },
		Resupply:  func(a bt.Agent, _ bool) bt.Status { all[a].Intent.Resupply(in, all[a].Pos); return bt.Success },
		Attack:    func(a bt.Agent, _ bool) bt.Status { all[a].Intent.Attack(all[a].Senses.Enemy); return bt.Success },
		Chase:     func(a bt.Agent, _ bool) bt.Status { all[a].Intent.Chase(all[a].Senses.Enemy); return bt.Success },
		Patrol:    func(a bt.Agent, _ bool) bt.Status { all[a].Intent.Patrol(in, uint32(a)); return bt.Success },
	})
	for id, f := range all {
		if f.Wait > 0 {
			crowd.Remove(bt.Agent(id))
		}
	}
	return crowd
}

func (b *battle) move() {
	for _, c := range b.combatants {
		c.move(b)
	}
	b.moveProjectiles()
}

func (b *battle) moveProjectiles() {
	for _, p := range b.projectiles {
		p.move(b)
	}
}

func (b *battle) file() {
	for _, c := range b.combatants {
		c.file(b)
	}
	b.grid.Sort()
}

func (b *battle) damage() {
	flying := b.projectiles[:0]
	for _, p := range b.projectiles {
		if p.fly(b) {
			flying = append(flying, p)
		}
	}
	b.projectiles = flying
}

func (b *battle) supply() {
	for _, p := range b.pickups {
		p.update(b)
	}
}

func (b *battle) regenerate() {
	for _, c := range b.combatants {
		c.regenerate()
	}
}

func (b *battle) sense() {
	for _, c := range b.combatants {
		c.sense(b)
	}
}

func (b *battle) think() { b.crowd.Tick() }

func (b *battle) steer() {
	for _, c := range b.combatants {
		c.steer()
	}
}

func (b *battle) shoot() {
	for _, c := range b.combatants {
		c.shoot(b)
	}
}

func (b *battle) life() {
	for _, c := range b.combatants {
		c.live(b)
	}
}

// launch puts a bullet from the pool in flight.
func (b *battle) launch(state scenarios.Bullet) {
	p := b.spare[len(b.spare)-1]
	p.Bullet = state
	b.spare, b.projectiles = b.spare[:len(b.spare)-1], append(b.projectiles, p)
}

func (b *battle) Snapshot() (s scenarios.ArenaState) {
	s.Fighters = make([]scenarios.Fighter, len(b.fighters))
	for id, f := range b.fighters {
		s.Fighters[id] = f.Fighter
	}
	for _, p := range b.pickups {
		s.Pickups = append(s.Pickups, p.state())
	}
	b.addBullets(&s)
	return s
}

func (b *battle) addBullets(s *scenarios.ArenaState) {
	for _, p := range b.projectiles {
		s.Bullets = append(s.Bullets, p.state())
	}
	scenarios.SortBullets(s.Bullets)
}

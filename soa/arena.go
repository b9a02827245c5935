package soa

// arena: a column for each field of a fighter and of a bullet. The behavior tree
// runs on the batch engine, one node after another.
//
//	wait [....]  badge [....]  pos [....]  vel [....]  senses [....]  body [....]
//	gun  [....]  intent [...]  record [.]  looks [..]
//
// A stage fetches the 16 to 80 bytes of a fighter that it names, and no stage
// fetches looks.
//
// The ladder goes on in arena_gridorder.go, arena_sets.go, arena_living.go,
// arena_radar.go and arena_par.go. Each embeds the one before and replaces some stages.

import (
	"slices"

	"example.com/dodbench/bt"
	"example.com/dodbench/internal/forms/arena"
	"example.com/dodbench/scenarios"
)

type battle struct {
	arena.Frame
	in *scenarios.Arena

	// The fighters, by id.
	wait     []int32
	badge    []scenarios.FighterBadge
	pos, vel []scenarios.Vec2
	senses   []scenarios.FighterSenses
	body     []scenarios.FighterBody
	gun      []scenarios.FighterGun
	intent   []scenarios.FighterIntent
	record   []scenarios.FighterRecord
	looks    []scenarios.FighterLooks

	bulletPos, bulletVel []scenarios.Vec2
	shots                []scenarios.BulletShot

	pickups []scenarios.ArenaPickup // one stage uses all of their fields
	grid    *arena.Grid
	crowd   *bt.Crowd
	_       [128]byte // keeps two squads of soa-simd-par off one cache line
}

// NewArena returns the form soa of arena.
func NewArena(in *scenarios.Arena) scenarios.Form[scenarios.ArenaState] {
	b := newBattle(in)
	b.crowd = b.newCrowd()
	b.Frame = arena.NewFrame(b.move, b.file, b.damage, b.supply, b.regenerate, b.sense, b.think, b.steer, b.shoot, b.life)
	return b
}

// newBattle returns the columns. Each form adds its crowd and its stages.
func newBattle(in *scenarios.Arena) *battle {
	n := in.N
	b := &battle{
		in: in, pickups: in.Pickups(), grid: arena.NewGrid(in),
		wait: make([]int32, n), badge: make([]scenarios.FighterBadge, n),
		pos: make([]scenarios.Vec2, n), vel: make([]scenarios.Vec2, n),
		senses: make([]scenarios.FighterSenses, n), body: make([]scenarios.FighterBody, n),
		gun: make([]scenarios.FighterGun, n), intent: make([]scenarios.FighterIntent, n),
		record: make([]scenarios.FighterRecord, n), looks: make([]scenarios.FighterLooks, n),
	}
	for id := range n {
		f := in.Fighter(id)
		b.wait[id], b.badge[id], b.pos[id], b.vel[id], b.senses[id] = f.Wait, f.Badge, f.Pos, f.Vel, f.Senses
		b.body[id], b.gun[id], b.intent[id], b.record[id], b.looks[id] = f.Body, f.Gun, f.Intent, f.Record, f.Looks
	}
	b.reserveBullets(in.MaxBullets())
	return b
}

func (b *battle) reserveBullets(n int) {
	b.bulletPos, b.bulletVel = make([]scenarios.Vec2, 0, n), make([]scenarios.Vec2, 0, n)
	b.shots = make([]scenarios.BulletShot, 0, n)
}

func (b *battle) newCrowd() *bt.Crowd {
	in, wait, pos, senses, body, gun, intent := b.in, b.wait, b.pos, b.senses, b.body, b.gun, b.intent
	return arena.NewCrowd(in.N, bt.Batch, arena.Leaves{
		Present:   func(a bt.Agent) bool { return wait[a] == 0 },
		Wounded:   func(a bt.Agent) bool { return body[a].Wounded() },
		Unarmed:   func(a bt.Agent) bool { return gun[a].Unarmed() },
		SeesEnemy: func(a bt.Agent) bool { return senses[a].SeesEnemy },
		InRange:   func(a bt.Agent) bool { return senses[a].InRange() },
		Flee:      func(a bt.Agent, _ bool) bt.Status { intent[a].Flee(senses[a].Enemy); return bt.Success },
		Resupply:  func(a bt.Agent, _ bool) bt.Status { intent[a].Resupply(in, pos[a]); return bt.Success },
		Attack:    func(a bt.Agent, _ bool) bt.Status { intent[a].Attack(senses[a].Enemy); return bt.Success },
		Chase:     func(a bt.Agent, _ bool) bt.Status { intent[a].Chase(senses[a].Enemy); return bt.Success },
		Patrol:    func(a bt.Agent, _ bool) bt.Status { intent[a].Patrol(in, uint32(a)); return bt.Success },
	})
}

func (b *battle) move() {
	pos, vel := b.pos, b.vel
	for i, wait := range b.wait {
		if wait == 0 {
			pos[i] = b.in.Moved(pos[i], vel[i])
		}
	}
	b.moveBullets()
}

func (b *battle) moveBullets() {
	in, pos, vel := b.in, b.bulletPos, b.bulletVel
	for i := range pos {
		pos[i] = in.Moved(pos[i], vel[i])
	}
}

func (b *battle) file() {
	pos, badge := b.pos, b.badge
	for i, wait := range b.wait {
		if wait == 0 {
			b.grid.Add(pos[i], badge[i])
		}
	}
	b.grid.Sort()
}

func (b *battle) damage() {
	pos, vel, shots, flying := b.bulletPos, b.bulletVel, b.shots, 0
	for i, shot := range shots {
		if id, hit := b.grid.Nearest(pos[i], scenarios.BulletReach, shot.Owner.Team); hit {
			b.body[id].TakeHit()
			b.record[shot.Owner.ID].Hits++
		} else if shot.Life--; shot.Life > 0 {
			pos[flying], vel[flying], shots[flying] = pos[i], vel[i], shot
			flying++
		}
	}
	b.bulletPos, b.bulletVel, b.shots = pos[:flying], vel[:flying], shots[:flying]
}

func (b *battle) supply() {
	for i := range b.pickups {
		if p := &b.pickups[i]; p.Wait > 0 {
			p.Wait--
		} else if id, taken := b.grid.Nearest(p.Pos, scenarios.PickupReach, arena.NoTeam); taken {
			scenarios.Resupply(&b.body[id], &b.gun[id])
			p.Wait = scenarios.PickupWait
		}
	}
}

func (b *battle) regenerate() {
	body := b.body
	for i, wait := range b.wait {
		if wait == 0 {
			body[i].Regenerate()
		}
	}
}

func (b *battle) sense() {
	for i, wait := range b.wait {
		if wait == 0 {
			b.senses[i] = b.grid.Sense(b.pos[i], b.badge[i].Team)
		}
	}
}

func (b *battle) think() { b.crowd.Tick() }

func (b *battle) steer() {
	vel, intent, senses := b.vel, b.intent, b.senses
	for i, wait := range b.wait {
		if wait == 0 {
			vel[i] = scenarios.Steered(vel[i], intent[i].Heading, senses[i].Push)
		}
	}
}

func (b *battle) shoot() {
	gun, intent := b.gun, b.intent
	for i, wait := range b.wait {
		if wait == 0 && gun[i].Trigger(intent[i].Mode) {
			b.fire(i)
		}
	}
}

func (b *battle) fire(i int) {
	bullet := scenarios.Fired(b.badge[i], b.pos[i], b.senses[i].Enemy)
	b.bulletPos, b.bulletVel = append(b.bulletPos, bullet.Pos), append(b.bulletVel, bullet.Vel)
	b.shots = append(b.shots, bullet.Shot)
}

func (b *battle) life() {
	wait, body := b.wait, b.body
	for i := range wait {
		switch {
		case wait[i] > 1:
			wait[i]--
		case wait[i] == 1:
			wait[i], b.vel[i] = 0, scenarios.Vec2{}
			b.pos[i], body[i], b.gun[i] = b.in.Respawn(uint32(i), b.record[i])
		case body[i].Spent():
			wait[i] = b.record[i].Die()
		}
	}
}

func (b *battle) Snapshot() scenarios.ArenaState {
	s := scenarios.ArenaState{Fighters: make([]scenarios.Fighter, len(b.wait)), Pickups: slices.Clone(b.pickups)}
	for i := range s.Fighters {
		s.Fighters[i] = scenarios.Fighter{
			Wait: b.wait[i], Badge: b.badge[i], Pos: b.pos[i], Vel: b.vel[i], Senses: b.senses[i],
			Body: b.body[i], Gun: b.gun[i], Intent: b.intent[i], Record: b.record[i], Looks: b.looks[i],
		}
	}
	b.addBullets(&s)
	return s
}

func (b *battle) addBullets(s *scenarios.ArenaState) {
	for i, shot := range b.shots {
		s.Bullets = append(s.Bullets, scenarios.Bullet{Pos: b.bulletPos[i], Vel: b.bulletVel[i], Shot: shot})
	}
	scenarios.SortBullets(s.Bullets)
}

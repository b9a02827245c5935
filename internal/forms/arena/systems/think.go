package systems

import (
	"example.com/dodbench/bt"
	"example.com/dodbench/dod/ecs"
	"example.com/dodbench/internal/forms/arena"
	"example.com/dodbench/scenarios"
)

// A mind is what the behavior tree needs of one fighter.
type mind struct {
	intent           *Intent // valid only during one Run
	senses           Senses
	pos              scenarios.Vec2
	id               uint32
	wounded, unarmed bool
}

// think lists the fighters of a part, because the batch engine knows an agent by
// a number. The tree remembers nothing, so a fighter's number may change.
func (r rules) think(s *ecs.Subject) ecs.Job {
	badge, pos, senses := ecs.Read[Badge](s), ecs.Read[Position](s), ecs.Read[Senses](s)
	body, gun, intent := ecs.Read[Body](s), ecs.Read[Gun](s), ecs.Write[Intent](s)
	minds, listed := make([]mind, min(grain, r.in.N)), new(int)
	crowd := r.crowdOf(minds, listed)
	return ecs.Job{Query: living(s, intent, badge, pos, senses, body, gun), Run: func(fighters ecs.Query, _ *ecs.Commands) {
		*listed = 0
		if r.byChunk {
			for chunk := range fighters.Chunks() {
				badge, pos, senses := badge.Column(chunk), pos.Column(chunk), senses.Column(chunk)
				body, gun, intent, a := body.Column(chunk), gun.Column(chunk), intent.Column(chunk), *listed
				for i := range chunk.Len() {
					m := &minds[a]
					m.intent, m.senses, m.pos, m.id = &intent[i], senses.At(i), pos.At(i).Vec2, badge.At(i).ID
					m.wounded, m.unarmed = body.At(i).Wounded(), gun.At(i).Unarmed()
					a++
				}
				*listed = a
			}
		} else {
			for page := range fighters.Pages() {
				badge, pos, senses := badge.Values(page), pos.Values(page), senses.Values(page)
				body, gun, intent, a := body.Values(page), gun.Values(page), intent.Refs(page), *listed
				for row := range page.Rows() {
					m := &minds[a]
					m.intent, m.senses, m.pos, m.id = intent.At(row), senses.At(row), pos.At(row).Vec2, badge.At(row).ID
					m.wounded, m.unarmed = body.At(row).Wounded(), gun.At(row).Unarmed()
					a++
				}
				*listed = a
			}
		}
		if *listed > 0 {
			crowd.Tick()
		}
	}}
}

func (r rules) crowdOf(m []mind, listed *int) *bt.Crowd {
	return arena.NewCrowd(len(m), bt.Batch, arena.Leaves{
		Present:   func(a bt.Agent) bool { return int(a) < *listed },
		Wounded:   func(a bt.Agent) bool { return m[a].wounded },
		Unarmed:   func(a bt.Agent) bool { return m[a].unarmed },
		SeesEnemy: func(a bt.Agent) bool { return m[a].senses.SeesEnemy },
		InRange:   func(a bt.Agent) bool { return m[a].senses.InRange() },
		Flee:      func(a bt.Agent, _ bool) bt.Status { m[a].intent.Flee(m[a].senses.Enemy); return bt.Success },
		Resupply:  func(a bt.Agent, _ bool) bt.Status { m[a].intent.Resupply(r.in, m[a].pos); return bt.Success },
		Attack:    func(a bt.Agent, _ bool) bt.Status { m[a].intent.Attack(m[a].senses.Enemy); return bt.Success },
		Chase:     func(a bt.Agent, _ bool) bt.Status { m[a].intent.Chase(m[a].senses.Enemy); return bt.Success },
		Patrol:    func(a bt.Agent, _ bool) bt.Status { m[a].intent.Patrol(r.in, m[a].id); return bt.Success },
	})
}

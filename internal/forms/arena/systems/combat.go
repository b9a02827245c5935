package systems

import (
	"example.com/dodbench/dod/ecs"
	"example.com/dodbench/internal/forms/arena"
	"example.com/dodbench/scenarios"
)

func (r rules) shoot(s *ecs.Subject) ecs.Job {
	badge, intent, senses, gun := ecs.Read[Badge](s), ecs.Read[Intent](s), ecs.Read[Senses](s), ecs.Write[Gun](s)
	pos, vel, shot, target := ecs.Write[Position](s), ecs.Write[Velocity](s), ecs.Write[Shot](s), ecs.Write[Target](s)
	launch := func(bullet ecs.Draft, state scenarios.Bullet) {
		pos.Init(bullet, Position{state.Pos})
		vel.Init(bullet, Velocity{state.Vel})
		shot.Init(bullet, state.Shot)
		target.Init(bullet, Target{})
	}
	query := living(s, gun, intent, badge, pos, senses)
	return ecs.Job{Query: query, Run: func(fighters ecs.Query, later *ecs.Commands) {
		if r.byChunk {
			for chunk := range fighters.Chunks() {
				gun, intent := gun.Column(chunk), intent.Column(chunk)
				badge, from, senses := badge.Column(chunk), pos.Column(chunk), senses.Column(chunk)
				for i := range chunk.Len() {
					if gun[i].Trigger(intent.At(i).Mode) {
						launch(later.Create(), scenarios.Fired(badge.At(i), from[i].Vec2, senses.At(i).Enemy))
					}
				}
			}
			return
		}
		for page := range fighters.Pages() {
			gun, intent := gun.Refs(page), intent.Values(page)
			badge, from, senses := badge.Values(page), pos.Refs(page), senses.Values(page)
			for row := range page.Rows() {
				if gun.At(row).Trigger(intent.At(row).Mode) {
					launch(later.Create(), scenarios.Fired(badge.At(row), from.At(row).Vec2, senses.At(row).Enemy))
				}
			}
		}
	}}
}

// collide searches, which workers can share. Then damage writes to the victims.
func (r rules) collide(s *ecs.Subject) ecs.Job {
	pos, shot, target, index := ecs.Read[Position](s), ecs.Write[Shot](s), ecs.Write[Target](s), indexOf(s)
	return ecs.Job{Query: s.Query(shot, target, pos), Run: func(bullets ecs.Query, later *ecs.Commands) {
		index := index()
		if r.byChunk {
			for chunk := range bullets.Chunks() {
				pos, shots, target := pos.Column(chunk), shot.Column(chunk), target.Column(chunk)
				for i := range chunk.Len() {
					shot := &shots[i]
					if id, hit := index.Grid.Nearest(pos.At(i).Vec2, scenarios.BulletReach, shot.Owner.Team); hit {
						target[i].Fighter = index.Fighters[id]
						later.Destroy(chunk.Entities().At(i))
					} else if shot.Life--; shot.Life == 0 {
						later.Destroy(chunk.Entities().At(i))
					}
				}
			}
			return
		}
		for page := range bullets.Pages() {
			pos, shots, target := pos.Values(page), shot.Refs(page), target.Refs(page)
			for row := range page.Rows() {
				shot := shots.At(row)
				if id, hit := index.Grid.Nearest(pos.At(row).Vec2, scenarios.BulletReach, shot.Owner.Team); hit {
					target.At(row).Fighter = index.Fighters[id]
					later.Destroy(row.Entity())
				} else if shot.Life--; shot.Life == 0 {
					later.Destroy(row.Entity())
				}
			}
		}
	}}
}

func (r rules) damage(s *ecs.Subject) ecs.Job {
	shot, target, index := ecs.Read[Shot](s), ecs.Read[Target](s), indexOf(s)
	body, record := ecs.Write[Body](s), ecs.Write[Record](s)
	return ecs.Job{Query: s.Query(target, shot), Run: func(bullets ecs.Query, _ *ecs.Commands) {
		fighters := index().Fighters
		if r.byChunk {
			for chunk := range bullets.Chunks() {
				shot, target := shot.Column(chunk), target.Column(chunk)
				for i := range chunk.Len() {
					if victim := target.At(i).Fighter; victim != 0 {
						body.Ptr(victim).TakeHit()
						record.Ptr(fighters[shot.At(i).Owner.ID]).Hits++
					}
				}
			}
			return
		}
		for page := range bullets.Pages() {
			shot, target := shot.Values(page), target.Values(page)
			for row := range page.Rows() {
				if victim := target.At(row).Fighter; victim != 0 {
					body.Ptr(victim).TakeHit()
					record.Ptr(fighters[shot.At(row).Owner.ID]).Hits++
				}
			}
		}
	}}
}

func supply(s *ecs.Subject) ecs.Job {
	station, taken, index := ecs.Read[Station](s), ecs.Write[Taken](s), indexOf(s)
	body, gun, waiting := ecs.Write[Body](s), ecs.Write[Gun](s), s.Query(taken)
	return ecs.Job{Query: s.Query(station).Without(taken), Run: func(ready ecs.Query, later *ecs.Commands) {
		index := index()
		for page := range ready.Pages() {
			station := station.Values(page)
			for row := range page.Rows() {
				if id, ok := index.Grid.Nearest(station.At(row).Pos, scenarios.PickupReach, arena.NoTeam); ok {
					scenarios.Resupply(body.Ptr(index.Fighters[id]), gun.Ptr(index.Fighters[id]))
					taken.AddLater(later, row.Entity(), Taken{scenarios.PickupWait})
				}
			}
		}
		for page := range waiting.Pages() {
			waits := taken.Refs(page)
			for row := range page.Rows() {
				if waits.At(row).Wait--; waits.At(row).Wait == 0 {
					taken.RemoveLater(later, row.Entity())
				}
			}
		}
	}}
}

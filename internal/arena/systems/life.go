package systems

import "example.com/dodbench/dod/ecs"

func regenerate(s *ecs.Subject) ecs.Job {
	body := ecs.Write[Body](s)
	return ecs.Job{Query: living(s, body), Run: func(fighters ecs.Query, _ *ecs.Commands) {
		for page := range fighters.Pages() {
			body := body.Refs(page)
			for row := range page.Rows() {
				body.At(row).Regenerate()
			}
		}
	}}
}

func (r rules) respawn(s *ecs.Subject) ecs.Job {
	badge, record, dead := ecs.Read[Badge](s), ecs.Read[Record](s), ecs.Write[Dead](s)
	pos, vel, body, gun := ecs.Write[Position](s), ecs.Write[Velocity](s), ecs.Write[Body](s), ecs.Write[Gun](s)
	revive := func(e ecs.Entity) {
		who, _ := badge.Get(e)
		score, _ := record.Get(e)
		pos.Ptr(e).Vec2, *body.Ptr(e), *gun.Ptr(e) = r.in.Respawn(who.ID, score)
		vel.Set(e, Velocity{})
	}
	return ecs.Job{Query: s.Query(dead), Run: func(fallen ecs.Query, later *ecs.Commands) {
		for page := range fallen.Pages() {
			waits := dead.Refs(page)
			for row := range page.Rows() {
				if waits.At(row).Wait--; waits.At(row).Wait == 0 {
					revive(row.Entity())
					dead.RemoveLater(later, row.Entity())
				}
			}
		}
	}}
}

func die(s *ecs.Subject) ecs.Job {
	body, record, dead := ecs.Read[Body](s), ecs.Write[Record](s), ecs.Write[Dead](s)
	return ecs.Job{Query: living(s, body), Run: func(fighters ecs.Query, later *ecs.Commands) {
		for page := range fighters.Pages() {
			body := body.Values(page)
			for row := range page.Rows() {
				if body.At(row).Spent() {
					dead.AddLater(later, row.Entity(), Dead{record.Ptr(row.Entity()).Die()})
				}
			}
		}
	}}
}

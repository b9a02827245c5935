package systems

import "example.com/dodbench/dod/ecs"

func (r rules) regenerate(s *ecs.Subject) ecs.Job {
	body := ecs.Write[Body](s)
	return ecs.Job{Query: living(s, body), Run: func(fighters ecs.Query, _ *ecs.Commands) {
		if r.byChunk {
			for chunk := range fighters.Chunks() {
				body := body.Column(chunk)
				for i := range chunk.Len() {
					body[i].Regenerate()
				}
			}
			return
		}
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
	query := s.Query(dead, badge, record, pos, vel, body, gun)
	return ecs.Job{Query: query, Run: func(fallen ecs.Query, later *ecs.Commands) {
		for page := range fallen.Pages() {
			waits, badge, record := dead.Refs(page), badge.Values(page), record.Values(page)
			pos, vel, body, gun := pos.Refs(page), vel.Refs(page), body.Refs(page), gun.Refs(page)
			for row := range page.Rows() {
				if waits.At(row).Wait--; waits.At(row).Wait == 0 {
					pos.At(row).Vec2, *body.At(row), *gun.At(row) = r.in.Respawn(badge.At(row).ID, record.At(row))
					*vel.At(row) = Velocity{}
					dead.RemoveLater(later, row.Entity())
				}
			}
		}
	}}
}

func (r rules) die(s *ecs.Subject) ecs.Job {
	body, record, dead := ecs.Read[Body](s), ecs.Write[Record](s), ecs.Write[Dead](s)
	return ecs.Job{Query: living(s, body, record), Run: func(fighters ecs.Query, later *ecs.Commands) {
		if r.byChunk {
			for chunk := range fighters.Chunks() {
				body, record := body.Column(chunk), record.Column(chunk)
				for i := range chunk.Len() {
					if body.At(i).Spent() {
						dead.AddLater(later, chunk.Entities().At(i), Dead{record[i].Die()})
					}
				}
			}
			return
		}
		for page := range fighters.Pages() {
			body, record := body.Values(page), record.Refs(page)
			for row := range page.Rows() {
				if body.At(row).Spent() {
					dead.AddLater(later, row.Entity(), Dead{record.At(row).Die()})
				}
			}
		}
	}}
}

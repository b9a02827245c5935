package systems

import (
	"example.com/dodbench/dod/ecs"
	"example.com/dodbench/scenarios"
)

// move serves fighters and bullets alike.
func (r rules) move(s *ecs.Subject) ecs.Job {
	pos, vel := ecs.Write[Position](s), ecs.Read[Velocity](s)
	return ecs.Job{Query: living(s, pos, vel), Run: func(movers ecs.Query, _ *ecs.Commands) {
		if r.byChunk {
			for chunk := range movers.Chunks() {
				pos, vel := pos.Column(chunk), vel.Column(chunk)
				for i := range chunk.Len() {
					p := &pos[i]
					p.Vec2 = r.in.Moved(p.Vec2, vel.At(i).Vec2)
				}
			}
			return
		}
		for page := range movers.Pages() {
			pos, vel := pos.Refs(page), vel.Values(page)
			for row := range page.Rows() {
				p := pos.At(row)
				p.Vec2 = r.in.Moved(p.Vec2, vel.At(row).Vec2)
			}
		}
	}}
}

func (r rules) file(s *ecs.Subject) ecs.Job {
	pos, badge, index := ecs.Read[Position](s), ecs.Read[Badge](s), indexOf(s)
	return ecs.Job{Query: living(s, badge, pos), Run: func(fighters ecs.Query, _ *ecs.Commands) {
		grid := index().Grid
		if r.byChunk {
			for chunk := range fighters.Chunks() {
				pos, badge := pos.Column(chunk), badge.Column(chunk)
				for i := range chunk.Len() {
					grid.Add(pos.At(i).Vec2, badge.At(i))
				}
			}
		} else {
			for page := range fighters.Pages() {
				pos, badge := pos.Values(page), badge.Values(page)
				for row := range page.Rows() {
					grid.Add(pos.At(row).Vec2, badge.At(row))
				}
			}
		}
		grid.Sort()
	}}
}

func (r rules) sense(s *ecs.Subject) ecs.Job {
	pos, badge, senses, index := ecs.Read[Position](s), ecs.Read[Badge](s), ecs.Write[Senses](s), indexOf(s)
	return ecs.Job{Query: living(s, senses, pos, badge), Run: func(fighters ecs.Query, _ *ecs.Commands) {
		grid := index().Grid
		if r.byChunk {
			for chunk := range fighters.Chunks() {
				pos, badge, senses := pos.Column(chunk), badge.Column(chunk), senses.Column(chunk)
				for i := range chunk.Len() {
					senses[i] = grid.Sense(pos.At(i).Vec2, badge.At(i).Team)
				}
			}
			return
		}
		for page := range fighters.Pages() {
			pos, badge, senses := pos.Values(page), badge.Values(page), senses.Refs(page)
			for row := range page.Rows() {
				*senses.At(row) = grid.Sense(pos.At(row).Vec2, badge.At(row).Team)
			}
		}
	}}
}

func (r rules) steer(s *ecs.Subject) ecs.Job {
	intent, senses, vel := ecs.Read[Intent](s), ecs.Read[Senses](s), ecs.Write[Velocity](s)
	return ecs.Job{Query: living(s, intent, senses, vel), Run: func(fighters ecs.Query, _ *ecs.Commands) {
		if r.byChunk {
			for chunk := range fighters.Chunks() {
				intent, senses, vel := intent.Column(chunk), senses.Column(chunk), vel.Column(chunk)
				for i := range chunk.Len() {
					v := &vel[i]
					v.Vec2 = scenarios.Steered(v.Vec2, intent.At(i).Heading, senses.At(i).Push)
				}
			}
			return
		}
		for page := range fighters.Pages() {
			intent, senses, vel := intent.Values(page), senses.Values(page), vel.Refs(page)
			for row := range page.Rows() {
				v := vel.At(row)
				v.Vec2 = scenarios.Steered(v.Vec2, intent.At(row).Heading, senses.At(row).Push)
			}
		}
	}}
}

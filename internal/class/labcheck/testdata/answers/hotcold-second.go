package world

import "lab/rules"

// It keeps the starter's ifs, and an id and a pointer in the hot part.
type hot struct {
	ID                    rules.ID
	Water, Thirst, Growth int32
	cold                  *rules.Plant
}

type World struct{ plants []hot }

func New(plants []rules.Plant) *World {
	w := &World{}
	for _, p := range plants {
		w.plants = append(w.plants, hot{p.ID, p.Water, p.Thirst, p.Growth, &p})
	}
	return w
}

func (w *World) Tick(day rules.Weather) []rules.ID {
	var harvested []rules.ID
	for i := range w.plants {
		w.plants[i].Water += day.Rain - w.plants[i].Thirst
		if w.plants[i].Water < 0 {
			w.plants[i].Water = 0
		}
		if w.plants[i].Water > rules.Soaked {
			w.plants[i].Water = rules.Soaked
		}
		w.plants[i].Growth += min(w.plants[i].Water, day.Sun)
		if w.plants[i].Growth >= rules.Ripe {
			w.plants[i].Growth = 0
			c := w.plants[i].cold
			c.Yield += c.Crates[c.Harvests%12]
			c.Harvests++
			harvested = append(harvested, c.ID)
		}
	}
	return harvested
}

func (w *World) Snapshot() (all []rules.Plant) {
	for _, h := range w.plants {
		p := *h.cold
		p.Water, p.Growth = h.Water, h.Growth
		all = append(all, p)
	}
	return all
}

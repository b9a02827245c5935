// Package world grows a farm's plants.
package world

import (
	"slices"

	"lab/rules"
)

// A World keeps each plant in one piece.
type World struct {
	plants []rules.Plant
}

// New takes the plants in order of id.
func New(plants []rules.Plant) *World {
	return &World{plants: plants}
}

// Tick grows every plant, and returns the ids of those harvested, in any order.
func (w *World) Tick(day rules.Weather) []rules.ID {
	var harvested []rules.ID
	for i := range w.plants {
		p := &w.plants[i]
		p.Water += day.Rain - p.Thirst
		if p.Water < 0 {
			p.Water = 0
		} else if p.Water > rules.Soaked {
			p.Water = rules.Soaked
		}
		p.Growth += min(p.Water, day.Sun)
		if p.Growth >= rules.Ripe {
			p.Growth = 0
			p.Yield += p.Crates[int(p.Harvests)%len(p.Crates)]
			p.Harvests++
			harvested = append(harvested, p.ID)
		}
	}
	return harvested
}

// Snapshot returns the plants in order of id.
func (w *World) Snapshot() []rules.Plant {
	return slices.Clone(w.plants)
}

// Package world grows a farm's plants, with the hot fields apart from the cold.
package world

import (
	"slices"

	"lab/rules"
)

// A sprout is the 12 bytes of a plant that every tick uses.
type sprout struct{ water, thirst, growth int32 }

// A World has two slices, both indexed by id.
type World struct {
	hot       []sprout
	cold      []rules.Plant // its Water and Growth are out of date
	harvested []rules.ID
}

// New takes the plants in order of id.
func New(plants []rules.Plant) *World {
	w := &World{hot: make([]sprout, len(plants)), cold: plants}
	for i, p := range plants {
		w.hot[i] = sprout{p.Water, p.Thirst, p.Growth}
	}
	return w
}

// Tick grows every plant, and returns the ids of those harvested.
func (w *World) Tick(day rules.Weather) []rules.ID {
	w.harvested = w.harvested[:0]
	hot := w.hot
	for i := range hot {
		s := &hot[i]
		s.water = min(max(s.water+day.Rain-s.thirst, 0), rules.Soaked)
		s.growth += min(s.water, day.Sun)
		if s.growth >= rules.Ripe {
			s.growth = 0
			p := &w.cold[i]
			p.Yield += p.Crates[int(p.Harvests)%len(p.Crates)]
			p.Harvests++
			w.harvested = append(w.harvested, rules.ID(i))
		}
	}
	return w.harvested
}

// Snapshot puts the halves together again.
func (w *World) Snapshot() []rules.Plant {
	plants := slices.Clone(w.cold)
	for i, s := range w.hot {
		plants[i].Water, plants[i].Growth = s.water, s.growth
	}
	return plants
}

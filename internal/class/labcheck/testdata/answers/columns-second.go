package world

import "lab/rules"

// It keeps the switch in the loop, and a column of ids.
type World struct {
	id, food, warmth, gold, morale, size, house, fear []int32
}

func New(settlers []rules.Settler) *World {
	w := &World{}
	for _, c := range []*[]int32{&w.id, &w.food, &w.warmth, &w.gold, &w.morale, &w.size, &w.house, &w.fear} {
		*c = make([]int32, len(settlers))
	}
	for i, s := range settlers {
		w.id[i], w.food[i], w.warmth[i], w.gold[i] = s.ID, s.Food, s.Warmth, s.Gold
		w.morale[i], w.size[i], w.house[i], w.fear[i] = s.Morale, s.Size, s.House, s.Fear
	}
	return w
}

func (w *World) Tick(h rules.Hardship) (relieved []rules.ID) {
	for i := range w.id {
		var stock *int32
		var trait int32
		switch h.Kind {
		case rules.Famine:
			stock, trait = &w.food[i], w.size[i]
		case rules.Frost:
			stock, trait = &w.warmth[i], w.house[i]
		case rules.Tax:
			stock, trait = &w.gold[i], w.house[i]
		case rules.Raid:
			stock, trait = &w.morale[i], w.fear[i]
		}
		*stock -= trait * h.Severity
		if *stock <= 0 {
			*stock += rules.Relief
			relieved = append(relieved, w.id[i])
		}
	}
	return relieved
}

func (w *World) Snapshot() (all []rules.Settler) {
	for i, id := range w.id {
		all = append(all, rules.Settler{id, w.food[i], w.warmth[i], w.gold[i], w.morale[i], w.size[i], w.house[i], w.fear[i]})
	}
	return all
}

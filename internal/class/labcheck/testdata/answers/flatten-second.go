package world

import "lab/rules"

// It keeps whole records in post-order, with the inflow apart.
type row struct {
	rules.Lake
	below  int
	inflow int32
}

type World struct{ rows []row }

func New(lakes []rules.Lake) *World {
	feeders := map[rules.ID][]rules.ID{}
	for _, l := range lakes {
		feeders[l.Into] = append(feeders[l.Into], l.ID)
	}
	w, rowOf := &World{}, map[rules.ID]int{rules.Sea: -1}
	var walk func(id rules.ID)
	walk = func(id rules.ID) {
		for _, up := range feeders[id] {
			walk(up)
		}
		rowOf[id] = len(w.rows)
		w.rows = append(w.rows, row{Lake: lakes[id]})
	}
	walk(feeders[rules.Sea][0])
	for i := range w.rows {
		w.rows[i].below = rowOf[w.rows[i].Into]
	}
	return w
}

func (w *World) Tick(day rules.Weather) (flooded []rules.ID) {
	for i := range w.rows {
		r := &w.rows[i]
		r.Level += r.inflow + r.Area*day.Rain
		r.inflow = 0
		if r.Level > rules.Bank {
			r.Level = rules.Bank
			flooded = append(flooded, r.ID)
		}
		out := r.Level / 2
		r.Level -= out
		if r.below >= 0 {
			w.rows[r.below].inflow += out
		}
	}
	return flooded
}

func (w *World) Snapshot() []rules.Lake {
	lakes := make([]rules.Lake, len(w.rows))
	for _, r := range w.rows {
		lakes[r.ID] = r.Lake
	}
	return lakes
}

package world

import "lab/rules"

// It finds rows through a map, and leaves the wood in a slice by id.
type fire struct {
	id   rules.ID
	heat int32
}

type World struct {
	wood  []int32
	fires []fire
	rowOf map[rules.ID]int
}

func New(trees []rules.Tree) *World {
	w := &World{rowOf: map[rules.ID]int{}}
	for _, t := range trees {
		w.wood = append(w.wood, t.Wood)
		if t.Burning {
			w.rowOf[t.ID] = len(w.fires)
			w.fires = append(w.fires, fire{t.ID, t.Heat})
		}
	}
	return w
}

func (w *World) remove(row int) {
	id, last := w.fires[row].id, len(w.fires)-1
	w.fires[row] = w.fires[last]
	w.rowOf[w.fires[row].id] = row
	w.fires = w.fires[:last]
	delete(w.rowOf, id)
}

func (w *World) Tick(storm rules.Storm) (burnt []rules.ID) {
	for _, id := range storm.Strikes {
		if row, ok := w.rowOf[id]; ok {
			w.fires[row].heat += rules.Spark
		} else {
			w.rowOf[id] = len(w.fires)
			w.fires = append(w.fires, fire{id, rules.Spark})
		}
	}
	for _, id := range storm.Buckets {
		if row, ok := w.rowOf[id]; ok {
			w.remove(row)
		}
	}
	for row := 0; row < len(w.fires); {
		f := &w.fires[row]
		f.heat += storm.Wind
		if w.wood[f.id] -= f.heat; w.wood[f.id] > 0 {
			row++
			continue
		}
		w.wood[f.id] = rules.Sapling
		burnt = append(burnt, f.id)
		w.remove(row)
	}
	return burnt
}

func (w *World) Snapshot() (all []rules.Tree) {
	for id, wood := range w.wood {
		all = append(all, rules.Tree{ID: rules.ID(id), Wood: wood})
	}
	for _, f := range w.fires {
		all[f.id].Burning, all[f.id].Heat = true, f.heat
	}
	return all
}

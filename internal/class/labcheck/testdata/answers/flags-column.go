package world

import "lab/rules"

type World struct {
	trees   []rules.Tree
	burning []bool
}

func New(trees []rules.Tree) *World {
	w := &World{trees: trees}
	for _, t := range trees {
		w.burning = append(w.burning, t.Burning)
	}
	return w
}

func (w *World) Tick(storm rules.Storm) (burnt []rules.ID) {
	for _, id := range storm.Strikes {
		w.burning[id] = true
		w.trees[id].Heat += rules.Spark
	}
	for _, id := range storm.Buckets {
		w.burning[id], w.trees[id].Heat = false, 0
	}
	for id, burning := range w.burning {
		if !burning {
			continue
		}
		t := &w.trees[id]
		t.Heat += storm.Wind
		if t.Wood -= t.Heat; t.Wood <= 0 {
			t.Wood, t.Heat, w.burning[id] = rules.Sapling, 0, false
			burnt = append(burnt, t.ID)
		}
	}
	return burnt
}

func (w *World) Snapshot() []rules.Tree {
	for id, burning := range w.burning {
		w.trees[id].Burning = burning
	}
	return w.trees
}

package dod

// ships, sorted: the tables of ships.go, with the engines and shields nearly in the order
// of their ships. The hulls are then read as a stream, and not at random.
//
//	owners   [0][2][3][7][8][907][12][13] ...    a refit leaves one row out of place
//	                      ^ tidy
//
// A tick fetches what dod does, and sorts the rows of one ship in 32. The loops over
// the parts are in ships.go.

import "example.com/dodbench/scenarios"

// sortingTicks is how long a round over all ships takes.
const sortingTicks = 32

type sortedShipTables struct {
	*shipTables
	next                     int // the ship whose rows are sorted next
	tidyEngines, tidyShields int // the rows where they will go
}

// NewShipsSorted returns the form dod-sorted of ships.
func NewShipsSorted(in *scenarios.Ships) scenarios.Form[[]scenarios.Ship] {
	return &sortedShipTables{shipTables: newShipTables(in, false)}
}

func (w *sortedShipTables) Tick() {
	w.refitShips()
	if w.next == len(w.hulls) {
		w.next, w.tidyEngines, w.tidyShields = 0, 0, 0
	}
	end := min(w.next+len(w.hulls)/sortingTicks+1, len(w.hulls))
	w.tidyEngines = w.engines.gather(w.next, end, w.tidyEngines)
	w.tidyShields = w.shields.gather(w.next, end, w.tidyShields)
	w.next = end
	w.runParts()
}

// gather swaps the parts of a range of ships into the rows from tidy on, and returns
// the row after them.
func (t *partTable[Part]) gather(first, end, tidy int) int {
	parts, owners, rowOf := t.parts, t.owners, t.rowOf
	for id := first; id < end && tidy < len(parts); id++ {
		if row := rowOf[id]; row != noPart {
			rowOf[owners[tidy]], rowOf[id] = row, int32(tidy)
			parts[row], parts[tidy] = parts[tidy], parts[row]
			owners[row], owners[tidy] = owners[tidy], owners[row]
			tidy++
		}
	}
	return tidy
}

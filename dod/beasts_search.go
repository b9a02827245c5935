package dod

// beasts, with no enum anywhere: each table knows its own members, and finding a beast's
// species means asking the tables in turn.
//
//	            ids 0 to 63             ids 64 to 127
//	members  [table 0|table 1| ...  ][table 0|table 1| ...  ] ...    a bit for each id
//
// The tables' words for the same ids lie side by side, so a search reads one stretch: on
// average 4 bytes for each table that there is. The loop that thinks is in beasts.go.

import "example.com/dodbench/scenarios"

type searchedHerd struct {
	beastTables
	members []uint64
}

// NewBeastsSearched returns the form dod-search of beasts.
func NewBeastsSearched(in *scenarios.Beasts) scenarios.Form[scenarios.Herd] {
	w := &searchedHerd{newBeastTables(in), make([]uint64, (in.N+63)/64*in.Species)}
	for table, rows := range w.tables {
		for _, row := range rows {
			w.wordsOf(row.id)[table] |= 1 << (row.id % 64)
		}
	}
	return w
}

func (w *searchedHerd) Tick() {
	for _, morph := range w.in.Morphs(w.tick) {
		from := w.search(morph.ID)
		to := morph.After(from)
		w.move(morph.ID, from, to)
		words, bit := w.wordsOf(morph.ID), uint64(1)<<(morph.ID%64)
		words[from] &^= bit
		words[to] |= bit
	}
	w.think()
	for i, id := range w.in.Questions(w.tick) {
		w.answers[i] = w.search(id)
	}
	w.tick++
}

// search returns the table that a beast is in. It first passes over four tables at a time.
func (w *searchedHerd) search(id uint32) uint8 {
	words, bit, table := w.wordsOf(id), uint64(1)<<(id%64), 0
	for ; table+4 < len(words); table += 4 {
		if four := words[table : table+4]; (four[0]|four[1]|four[2]|four[3])&bit != 0 {
			break
		}
	}
	// Exactly one of the next four has the bit, so a sum finds it with no branch to mispredict.
	found := table
	for i, word := range words[table:min(table+4, len(words))] {
		found += i * int(word>>(id%64)&1)
	}
	return uint8(found)
}

// wordsOf returns the word of each table that has a beast's bit.
func (w *searchedHerd) wordsOf(id uint32) []uint64 {
	return w.members[int(id/64)*len(w.tables):][:len(w.tables)]
}

package dod

// beasts: a table per species, and an index that says which table a beast is in.
//
//	species 0  [mind 24|id][mind 24|id] ...    28 bytes a row
//	species 1  [mind 24|id] ...
//	tableOf    [5][40][12] ...                 by id: the enum, come back as a column
//
// A tick fetches 28 bytes per beast, and each method once. A question reads one byte.

import (
	"slices"

	"example.com/dodbench/internal/forms/species"
	"example.com/dodbench/scenarios"
)

type beastRow struct {
	mind scenarios.BeastMind
	id   uint32
}

// beastTables is what both forms with tables have. It does not know which table an id is in.
type beastTables struct {
	in      *scenarios.Beasts
	tick    int
	tables  [][]beastRow // by species
	rowOf   []uint32     // by id
	answers []uint8
}

func newBeastTables(in *scenarios.Beasts) beastTables {
	w := beastTables{
		in: in, tables: make([][]beastRow, in.Species), rowOf: make([]uint32, in.N), answers: make([]uint8, in.Asks),
	}
	for i := range w.tables {
		w.tables[i] = make([]beastRow, 0, in.RoomPerSpecies)
	}
	for _, id := range in.GroupingOrder() {
		b := in.Beast(int(id))
		w.insert(beastRow{b.BeastMind, b.ID}, b.Species)
	}
	return w
}

func (w *beastTables) think() {
	for table, rows := range w.tables {
		behavior := species.All[table]
		for i := range rows {
			behavior.Think(&rows[i].mind)
		}
	}
}

func (w *beastTables) insert(row beastRow, table uint8) {
	w.rowOf[row.id] = uint32(len(w.tables[table]))
	w.tables[table] = append(w.tables[table], row)
}

// move takes a beast to another table, and fills the gap with a last row.
func (w *beastTables) move(id uint32, from, to uint8) {
	rows, gap := w.tables[from], w.rowOf[id]
	moved, last := rows[gap], rows[len(rows)-1]
	rows[gap], w.rowOf[last.id] = last, gap
	w.tables[from] = rows[:len(rows)-1]
	w.insert(moved, to)
}

func (w *beastTables) Snapshot() scenarios.Herd {
	all := make([]scenarios.Beast, len(w.rowOf))
	for table, rows := range w.tables {
		for _, row := range rows {
			all[row.id] = scenarios.Beast{BeastMind: row.mind, ID: row.id, Species: uint8(table)}
		}
	}
	return scenarios.Herd{Beasts: all, Answers: slices.Clone(w.answers)}
}

type indexedHerd struct {
	beastTables
	tableOf []uint8 // by id
}

// NewBeasts returns the form dod of beasts.
func NewBeasts(in *scenarios.Beasts) scenarios.Form[scenarios.Herd] {
	w := &indexedHerd{newBeastTables(in), make([]uint8, in.N)}
	for table, rows := range w.tables {
		for _, row := range rows {
			w.tableOf[row.id] = uint8(table)
		}
	}
	return w
}

func (w *indexedHerd) Tick() {
	tableOf, answers := w.tableOf, w.answers
	for _, morph := range w.in.Morphs(w.tick) {
		from := tableOf[morph.ID]
		tableOf[morph.ID] = morph.After(from)
		w.move(morph.ID, from, tableOf[morph.ID])
	}
	w.think()
	for i, id := range w.in.Questions(w.tick) {
		answers[i] = tableOf[id]
	}
	w.tick++
}

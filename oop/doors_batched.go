package oop

// doors, observed and with early loads: a tick's moves and presses are known in advance.
//
//	fetch   [x . . .] [x . . .] [x . . .] ...    one load from each character of a batch
//	update  [x x x x] [x x x x] [x x x x] ...    and then the work, on lines that have arrived
//
// A tick fetches what oop-observer does, but its misses overlap. See objectsPerBatch.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

type batchedLevel struct {
	*observedLevel
	fetched uint32
}

// NewDoorsBatched returns the form oop-batched of doors.
func NewDoorsBatched(in *scenarios.Doors) scenarios.Form[scenarios.DoorsState] {
	return &batchedLevel{observedLevel: newObservedLevel(in)}
}

func (l *batchedLevel) Tick() {
	characters, rooms := l.characters, l.rooms
	for moves := range slices.Chunk(l.in.Moves(l.tick), objectsPerBatch) {
		for _, move := range moves {
			l.fetched = characters[move.ID].Room + rooms[move.To.Room].doors[0].Uses
		}
		for _, move := range moves {
			characters[move.ID].moveTo(move.To, rooms[move.To.Room])
		}
	}
	for presses := range slices.Chunk(l.in.Presses(l.tick), objectsPerBatch) {
		for _, id := range presses {
			l.fetched = characters[id].Room
		}
		for _, id := range presses {
			characters[id].press()
		}
	}
	l.tick++
}

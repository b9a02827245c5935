package soa

// doors, without flags or subscriptions: each press searches the character's room.
//
//	presses  [id][id][id] ...
//	place    [ 12 ][ 12 ] ...
//	rooms    [ptr|len|cap] -> [door 32][door 32][door 32]
//
// A tick touches nothing of an idle character. A press uses 12 + 24 bytes, and
// fetches 32 for each door that it tries.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

type directDoors struct {
	doorUsers
	rooms [][]scenarios.Door
}

// NewDoorsDirect returns the form soa-direct of doors.
func NewDoorsDirect(in *scenarios.Doors) scenarios.Form[scenarios.DoorsState] {
	return &directDoors{newDoorUsers(in), ownedDoors(in)}
}

func (l *directDoors) Tick() {
	for _, id := range l.move() {
		place := &l.place[id]
		useDoor(l.rooms[place.Room], place.Pos, &l.used[id])
	}
}

func (l *directDoors) Snapshot() scenarios.DoorsState { return l.snapshot(slices.Concat(l.rooms...)) }

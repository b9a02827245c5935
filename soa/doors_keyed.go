package soa

// doors, keyed by room: no room owns anything. There is one table of doors, in
// order of room, and an index of where each room's rows start.
//
//	first  [0][3][4][9] ...                   4 bytes a room
//	        |  '----------.
//	doors  [32][32][32][32][32][32] ...
//
// A press uses 12 + 8 bytes, and fetches 32 for each door that it tries.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

type keyedDoors struct {
	doorUsers
	doors []scenarios.Door
	first []uint32
}

// NewDoorsKeyed returns the form soa-keyed of doors.
func NewDoorsKeyed(in *scenarios.Doors) scenarios.Form[scenarios.DoorsState] {
	doors, first := in.DoorTable()
	return &keyedDoors{newDoorUsers(in), doors, first}
}

func (l *keyedDoors) Tick() {
	for _, id := range l.move() {
		place := &l.place[id]
		useDoor(l.doors[l.first[place.Room]:l.first[place.Room+1]], place.Pos, &l.used[id])
	}
}

func (l *keyedDoors) Snapshot() scenarios.DoorsState { return l.snapshot(slices.Clone(l.doors)) }

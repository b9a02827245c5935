package aos

// doors, polled: whole records, and a flag that is tested on every one. Each room
// owns a slice of doors.
//
//	characters  [place, count 16|cold 32|flag 4][...] ...   52 bytes each
//	rooms       [ptr|len|cap][ptr|len|cap] ...
//	              |
//	            [door 32][door 32][door 32]
//
// For an idle character a tick uses 1 byte, and fetches 52.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

type doorCharacter struct {
	scenarios.DoorUser
	pressed bool
}

type doorLevel struct {
	in         *scenarios.Doors
	tick       int
	rooms      [][]scenarios.Door
	characters []doorCharacter // by id
}

// NewDoors returns the form aos of doors.
func NewDoors(in *scenarios.Doors) scenarios.Form[scenarios.DoorsState] {
	l := &doorLevel{in: in, rooms: make([][]scenarios.Door, in.Rooms), characters: make([]doorCharacter, in.N)}
	for room := range l.rooms {
		l.rooms[room] = in.AppendDoors(make([]scenarios.Door, 0, in.DoorCount(room)), room)
	}
	for id := range l.characters {
		l.characters[id].DoorUser = in.Character(id)
	}
	return l
}

func (l *doorLevel) Tick() {
	characters := l.characters
	for _, move := range l.in.Moves(l.tick) {
		characters[move.ID].DoorPlace = move.To
	}
	for _, id := range l.in.Presses(l.tick) {
		characters[id].pressed = true
	}
	l.tick++
	for i := range characters {
		if c := &characters[i]; c.pressed {
			c.pressed = false
			useDoor(l.rooms[c.Room], &c.DoorUser)
		}
	}
}

// useDoor lets a character use whichever of the doors is in its reach.
func useDoor(doors []scenarios.Door, c *scenarios.DoorUser) {
	for k := range doors {
		if doors[k].InReach(c.Pos) {
			doors[k].Use()
			c.DoorsUsed++
			return
		}
	}
}

func (l *doorLevel) Snapshot() scenarios.DoorsState {
	all := make([]scenarios.DoorUser, len(l.characters))
	for id := range all {
		all[id] = l.characters[id].DoorUser
	}
	return scenarios.DoorsState{Characters: all, Doors: slices.Concat(l.rooms...)}
}

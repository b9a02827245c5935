package oop

// doors, without flags or listeners: a press is a call, in which the character
// searches its room.
//
//	list       [type|ptr][type|ptr] ...         16 bytes each
//	                 |
//	character  [place, count 16|cold 32]        48 bytes each
//	              | by number
//	room       [ptr][ptr][ptr] -> [door 32] [door 32] [door 32]
//
// A tick touches nothing of an idle character. A press fetches 16 + 48 bytes, the
// room, and 32 for each door that it tries.

import "example.com/dodbench/scenarios"

// A doorOpener is anything that moves about and can use a door.
type doorOpener interface {
	moveTo(place scenarios.DoorPlace)
	useDoor(rooms []*doorRoom)
	state() scenarios.DoorUser
}

type directCharacter struct{ scenarios.DoorUser }

func (c *directCharacter) moveTo(place scenarios.DoorPlace) { c.DoorPlace = place }

func (c *directCharacter) useDoor(rooms []*doorRoom) {
	if door := rooms[c.Room].doorAt(c.Pos); door != nil {
		door.Use()
		c.DoorsUsed++
	}
}

func (c *directCharacter) state() scenarios.DoorUser { return c.DoorUser }

type directLevel struct {
	in         *scenarios.Doors
	tick       int
	rooms      []*doorRoom
	characters []doorOpener // by id
}

// NewDoorsDirect returns the form oop-direct of doors.
func NewDoorsDirect(in *scenarios.Doors) scenarios.Form[scenarios.DoorsState] {
	l := &directLevel{in: in, rooms: newDoorRooms(in), characters: make([]doorOpener, in.N)}
	for id := range l.characters {
		l.characters[id] = &directCharacter{in.Character(id)}
	}
	return l
}

func (l *directLevel) Tick() {
	for _, move := range l.in.Moves(l.tick) {
		l.characters[move.ID].moveTo(move.To)
	}
	for _, id := range l.in.Presses(l.tick) {
		l.characters[id].useDoor(l.rooms)
	}
	l.tick++
}

func (l *directLevel) Snapshot() scenarios.DoorsState {
	all := make([]scenarios.DoorUser, len(l.characters))
	for id, c := range l.characters {
		all[id] = c.state()
	}
	return scenarios.DoorsState{Characters: all, Doors: doorsOf(l.rooms)}
}

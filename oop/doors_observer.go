package oop

// doors, observed: a door listens to the button of each character in its reach,
// and a press calls the listener at once.
//
//	list       [ptr][ptr] ...                            8 bytes each
//	             |
//	character  [place, count 16|cold 32|type|listener]   64 bytes each
//	                                            |
//	door       [32]
//
// A tick touches nothing of an idle character. A press fetches 8 + 64 bytes, and
// 32 more if a door listens.

import "example.com/dodbench/scenarios"

// A buttonListener is told when a character presses its button.
type buttonListener interface {
	onPress(by *observedCharacter)
}

type listeningDoor scenarios.Door

func (d *listeningDoor) onPress(by *observedCharacter) {
	(*scenarios.Door)(d).Use()
	by.DoorsUsed++
}

// An observedCharacter is in reach of one door at most, so one slot does for its
// list of listeners, and subscribing allocates nothing.
type observedCharacter struct {
	scenarios.DoorUser
	listener buttonListener
}

func (c *observedCharacter) moveTo(place scenarios.DoorPlace, room *doorRoom) {
	c.DoorPlace, c.listener = place, nil
	if door := room.doorAt(place.Pos); door != nil {
		c.listener = (*listeningDoor)(door)
	}
}

func (c *observedCharacter) press() {
	if c.listener != nil {
		c.listener.onPress(c)
	}
}

type observedLevel struct {
	in         *scenarios.Doors
	tick       int
	rooms      []*doorRoom
	characters []*observedCharacter // by id
}

// NewDoorsObserver returns the form oop-observer of doors.
func NewDoorsObserver(in *scenarios.Doors) scenarios.Form[scenarios.DoorsState] {
	l := &observedLevel{in: in, rooms: newDoorRooms(in), characters: make([]*observedCharacter, in.N)}
	for id := range l.characters {
		c := &observedCharacter{DoorUser: in.Character(id)}
		c.moveTo(c.DoorPlace, l.rooms[c.Room])
		l.characters[id] = c
	}
	return l
}

func (l *observedLevel) Tick() {
	characters := l.characters
	for _, move := range l.in.Moves(l.tick) {
		characters[move.ID].moveTo(move.To, l.rooms[move.To.Room])
	}
	for _, id := range l.in.Presses(l.tick) {
		characters[id].press()
	}
	l.tick++
}

func (l *observedLevel) Snapshot() scenarios.DoorsState {
	all := make([]scenarios.DoorUser, len(l.characters))
	for id, c := range l.characters {
		all[id] = c.DoorUser
	}
	return scenarios.DoorsState{Characters: all, Doors: doorsOf(l.rooms)}
}

package oop

// doors, polled: a press sets a flag, and every character is asked to update and
// looks at its own. Rooms own their doors.
//
//	list       [type|ptr][type|ptr] ...              16 bytes each
//	                 |
//	character  [place, count 16|cold 32|room|flag]   64 bytes each
//	                                      |
//	room       [ptr][ptr][ptr] -> [door 32] [door 32] [door 32]
//
// For an idle character a tick uses 16 + 1 bytes, and fetches 16 + 64.

import "example.com/dodbench/scenarios"

// A doorRoom owns its doors.
type doorRoom struct{ doors []*scenarios.Door }

// newDoorRooms returns the rooms of a level, which is loaded once and never ages.
func newDoorRooms(in *scenarios.Doors) []*doorRoom {
	rooms := make([]*doorRoom, in.Rooms)
	var plans []scenarios.Door
	for id := range rooms {
		plans = in.AppendDoors(plans[:0], id)
		rooms[id] = &doorRoom{make([]*scenarios.Door, len(plans))}
		for k, plan := range plans {
			rooms[id].doors[k] = &plan
		}
	}
	return rooms
}

// doorAt returns the door in reach of pos, or nil.
func (r *doorRoom) doorAt(pos scenarios.Vec2) *scenarios.Door {
	for _, door := range r.doors {
		if door.InReach(pos) {
			return door
		}
	}
	return nil
}

func doorsOf(rooms []*doorRoom) []scenarios.Door {
	all := make([]scenarios.Door, 0, 4*len(rooms))
	for _, room := range rooms {
		for _, door := range room.doors {
			all = append(all, *door)
		}
	}
	return all
}

// A buttonPoller is anything that moves about and has an action button.
type buttonPoller interface {
	moveTo(place scenarios.DoorPlace, room *doorRoom)
	press()
	update()
	state() scenarios.DoorUser
}

type pollingCharacter struct {
	scenarios.DoorUser
	room    *doorRoom
	pressed bool
}

func (c *pollingCharacter) moveTo(place scenarios.DoorPlace, room *doorRoom) {
	c.DoorPlace, c.room = place, room
}

func (c *pollingCharacter) press() { c.pressed = true }

func (c *pollingCharacter) update() {
	if !c.pressed {
		return
	}
	c.pressed = false
	if door := c.room.doorAt(c.Pos); door != nil {
		door.Use()
		c.DoorsUsed++
	}
}

func (c *pollingCharacter) state() scenarios.DoorUser { return c.DoorUser }

type pollingLevel struct {
	in         *scenarios.Doors
	tick       int
	rooms      []*doorRoom
	characters []buttonPoller // by id
}

// NewDoors returns the forms oop and oop-aged of doors.
func NewDoors(in *scenarios.Doors, heap Heap) scenarios.Form[scenarios.DoorsState] {
	l := &pollingLevel{in: in, rooms: newDoorRooms(in), characters: make([]buttonPoller, in.N)}
	for _, id := range heap.birthOrder(in.Seed, in.N) {
		c := in.Character(int(id))
		l.characters[id] = &pollingCharacter{DoorUser: c, room: l.rooms[c.Room]}
	}
	return l
}

func (l *pollingLevel) Tick() {
	for _, move := range l.in.Moves(l.tick) {
		l.characters[move.ID].moveTo(move.To, l.rooms[move.To.Room])
	}
	for _, id := range l.in.Presses(l.tick) {
		l.characters[id].press()
	}
	l.tick++
	for _, c := range l.characters {
		c.update()
	}
}

func (l *pollingLevel) Snapshot() scenarios.DoorsState {
	all := make([]scenarios.DoorUser, len(l.characters))
	for id, c := range l.characters {
		all[id] = c.state()
	}
	return scenarios.DoorsState{Characters: all, Doors: doorsOf(l.rooms)}
}

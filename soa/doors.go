package soa

// doors, polled: the flags are a column of their own, so one load tests eight.
// Each room owns a slice of doors.
//
//	pressed      [1][1][1][1][1][1][1][1] ...
//	place, used  [ 12 ][ 12 ] ...   [4][4] ...    read only after a press
//	rooms        [ptr|len|cap] -> [door 32][door 32][door 32]
//
// For an idle character a tick uses 1 byte, and fetches 1.

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"example.com/dodbench/scenarios"
)

// doorUsers is the characters, by id.
type doorUsers struct {
	in      *scenarios.Doors
	tick    int
	place   []scenarios.DoorPlace
	used    []uint32
	details []scenarios.DoorUserDetails
}

func newDoorUsers(in *scenarios.Doors) doorUsers {
	u := doorUsers{
		in: in, place: make([]scenarios.DoorPlace, in.N), used: make([]uint32, in.N),
		details: make([]scenarios.DoorUserDetails, in.N),
	}
	for id := range in.N {
		c := in.Character(id)
		u.place[id], u.used[id], u.details[id] = c.DoorPlace, c.DoorsUsed, c.DoorUserDetails
	}
	return u
}

// move makes the moves of the next tick, and returns its presses.
func (u *doorUsers) move() (presses []uint32) {
	place := u.place
	for _, move := range u.in.Moves(u.tick) {
		place[move.ID] = move.To
	}
	presses = u.in.Presses(u.tick)
	u.tick++
	return presses
}

func (u *doorUsers) snapshot(doors []scenarios.Door) scenarios.DoorsState {
	all := make([]scenarios.DoorUser, len(u.details))
	for id := range all {
		all[id] = scenarios.DoorUser{DoorPlace: u.place[id], DoorsUsed: u.used[id], DoorUserDetails: u.details[id]}
	}
	return scenarios.DoorsState{Characters: all, Doors: doors}
}

// useDoor uses whichever of the doors is in reach of pos, and counts that in used.
func useDoor(doors []scenarios.Door, pos scenarios.Vec2, used *uint32) {
	for k := range doors {
		if doors[k].InReach(pos) {
			doors[k].Use()
			*used++
			return
		}
	}
}

func ownedDoors(in *scenarios.Doors) (rooms [][]scenarios.Door) {
	rooms = make([][]scenarios.Door, in.Rooms)
	for room := range rooms {
		rooms[room] = in.AppendDoors(make([]scenarios.Door, 0, in.DoorCount(room)), room)
	}
	return rooms
}

type polledDoors struct {
	doorUsers
	pressed []uint8 // 0 or 1, by id, in whole words
	rooms   [][]scenarios.Door
}

// NewDoors returns the form soa of doors.
func NewDoors(in *scenarios.Doors) scenarios.Form[scenarios.DoorsState] {
	return &polledDoors{newDoorUsers(in), make([]uint8, (in.N+7)&^7), ownedDoors(in)}
}

func (l *polledDoors) Tick() {
	pressed := l.pressed
	for _, id := range l.move() {
		pressed[id] = 1
	}
	for first := 0; first < len(pressed)-7; first += 8 {
		for flags := binary.LittleEndian.Uint64(pressed[first:]); flags != 0; flags &= flags - 1 {
			id := first + bits.TrailingZeros64(flags)/8
			pressed[id] = 0
			place := &l.place[id]
			useDoor(l.rooms[place.Room], place.Pos, &l.used[id])
		}
	}
}

func (l *polledDoors) Snapshot() scenarios.DoorsState { return l.snapshot(slices.Concat(l.rooms...)) }

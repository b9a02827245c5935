package scenarios

import "slices"

// The rules of doors. A tick first moves some characters to another place. Then
// some characters press their action button:
//
//	a press within doorReach of a door of the character's room uses that door
//	a door that is used opens or shuts, and both it and the character count the use
//	any other press does nothing
//
// Uses commute and all are delivered within their tick, so it does not matter
// to the state whether a form delivers them at once, from a queue or by polling.

const doorReach float32 = 1.5

// A Door is 32 bytes, of which a search uses the first 8 and a use the next 5.
// No two doors of a room can be reached from one spot.
type Door struct {
	Pos  Vec2 // within its room
	Uses uint32
	Open bool

	ID, Room, LeadsTo, Model uint32
}

// InReach reports whether the door can be used from a spot in its room.
func (d *Door) InReach(from Vec2) bool { return d.Pos.distance2(from) <= doorReach*doorReach }

// Use opens or shuts the door.
func (d *Door) Use() { d.Open, d.Uses = !d.Open, d.Uses+1 }

// A DoorPlace is a spot in a room.
type DoorPlace struct {
	Room uint32
	Pos  Vec2
}

// A DoorUser is a character. It is 48 bytes, of which doors uses the first 16.
type DoorUser struct {
	DoorPlace
	DoorsUsed uint32
	DoorUserDetails
}

// DoorUserDetails is the cold data: other systems of a game use it, doors do not.
type DoorUserDetails struct {
	ID, Model, Team, Score uint32
	HP, Speed              float32
	Facing                 Vec2
}

// DoorsState is the snapshot of doors. Who is subscribed follows from it, and
// shows in what later presses do.
type DoorsState struct {
	Characters []DoorUser
	Doors      []Door
}

var (
	doorSubscribed = Param{Key: "subscribed", Doc: "characters in reach of a door", Unit: "%", Default: 10, Max: 100}
	doorPresses    = Param{Key: "presses", Doc: "characters that press per tick", Unit: "%", Default: 5, Max: 100}
	doorMoves      = Param{Key: "moves", Doc: "characters that move per tick", Unit: "%", Default: 1, Max: 100}
)

// DoorParams returns the parameters of doors.
func DoorParams() []Param { return []Param{doorSubscribed, doorPresses, doorMoves} }

// Doors is the input of the doors scenario. There is a room for every four
// characters, with one to seven doors. Characters move by trading places, so the
// share that is in reach of a door stays the same.
type Doors struct {
	N, Rooms int
	Seed     uint64

	firstDoor []uint32 // room r has the ids from firstDoor[r] to firstDoor[r+1]-1
	start     []DoorPlace
	moves     trades[DoorPlace]
	presses   timetable[uint32]
}

// NewDoors builds the input that c selects.
func NewDoors(c Config) (*Doors, error) {
	if err := c.Check(DoorParams()); err != nil {
		return nil, err
	}
	in := &Doors{N: c.N, Rooms: (c.N + 3) / 4, Seed: c.Seed, start: make([]DoorPlace, c.N)}
	d := newDice(c.Seed, -3, 0)
	in.firstDoor = make([]uint32, in.Rooms+1)
	for room := range in.Rooms {
		in.firstDoor[room+1] = in.firstDoor[room] + 1 + uint32(d.below(7))
	}
	subscribed := shareOf(c.N, c.value(doorSubscribed))
	for rank, id := range Shuffled(c.Seed+1, c.N) {
		room := d.below(in.Rooms)
		pos := Vec2{d.between(0, 28), d.between(2, 10)}
		if rank < subscribed {
			door := in.door(room, d.below(in.DoorCount(room))).Pos
			pos = Vec2{door.X + d.between(-1, 1), d.between(0, 1)}
		}
		in.start[id] = DoorPlace{uint32(room), pos}
	}
	in.moves = newTrades(newDice(c.Seed, -4, 0), in.start, c.value(doorMoves))
	in.presses = scatteredEvents(c, c.value(doorPresses), func(_ *dice, id uint32) uint32 { return id })
	return in, nil
}

// DoorCount returns how many doors a room has.
func (in *Doors) DoorCount(room int) int { return int(in.firstDoor[room+1] - in.firstDoor[room]) }

// door returns the kth door of a room. The doors stand along the wall at y = 0.
func (in *Doors) door(room, k int) Door {
	id := in.firstDoor[room] + uint32(k)
	d := newDice(in.Seed, -6, int(id))
	return Door{
		Pos: Vec2{X: float32(4*k) + d.between(1.5, 2)},
		ID:  id, Room: uint32(room), LeadsTo: uint32(d.below(in.Rooms)), Model: uint32(d.below(16)),
	}
}

// AppendDoors appends a room's doors as they are before the first tick. Ids count
// up from the first door of room 0.
func (in *Doors) AppendDoors(doors []Door, room int) []Door {
	for k := range in.DoorCount(room) {
		doors = append(doors, in.door(room, k))
	}
	return doors
}

// DoorTable returns a new table of all doors, in order of room. Those of room r
// are doors[first[r]:first[r+1]].
func (in *Doors) DoorTable() (doors []Door, first []uint32) {
	doors = make([]Door, 0, in.firstDoor[in.Rooms])
	for room := range in.Rooms {
		doors = in.AppendDoors(doors, room)
	}
	return doors, slices.Clone(in.firstDoor)
}

// Character returns character id as it is before the first tick.
func (in *Doors) Character(id int) DoorUser {
	d := newDice(in.Seed, -2, id)
	return DoorUser{DoorPlace: in.start[id], DoorUserDetails: DoorUserDetails{
		ID: uint32(id), Model: uint32(d.below(32)), Team: uint32(d.below(4)),
		HP: 100, Speed: d.between(1, 5), Facing: Vec2{X: 1},
	}}
}

// Moves returns the moves of a tick, which are to be made in order.
func (in *Doors) Moves(tick int) []Reassignment[DoorPlace] { return in.moves.at(tick) }

// Presses returns the characters that press in a tick, each once and in no order.
func (in *Doors) Presses(tick int) []uint32 { return in.presses.at(tick) }

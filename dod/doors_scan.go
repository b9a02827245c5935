package dod

// doors, joined from the other side: the presses become a bit set, and only the
// subscribers are polled.
//
//	inReach  [character|door][character|door] ...   8 bytes a row, read in order
//	pressed  [0100000000100000 ...]                 1 bit, by id
//
// A tick fetches 8 bytes per subscriber and 1 bit per character, and 32 + 4 bytes
// for a press that is delivered.

import "example.com/dodbench/scenarios"

type scannedDoorLevel struct {
	*doorLevel
	pressed []uint64
}

// NewDoorsScan returns the form dod-scan of doors.
func NewDoorsScan(in *scenarios.Doors) scenarios.Form[scenarios.DoorsState] {
	return &scannedDoorLevel{newDoorLevel(in), make([]uint64, (in.N+63)/64)}
}

func (l *scannedDoorLevel) Tick() {
	pressed := l.pressed
	for _, id := range l.move() {
		pressed[id/64] |= 1 << (id % 64)
	}
	for _, s := range l.inReach {
		if pressed[s.character/64]&(1<<(s.character%64)) != 0 {
			l.deliver(s)
		}
	}
	clear(pressed)
}

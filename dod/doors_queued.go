package dod

// doors, queued: the presses that find a subscription go into a queue, without a
// branch, and the queue is delivered at the end of the tick.
//
//	presses  [id][id][id][id][id] ...
//	rowOf      -   7   -   -   2
//	queue    [7][2] ...                   4 bytes each
//
// A press uses 4 bytes, and 4 + 8 + 32 + 4 more if it is delivered.

import "example.com/dodbench/scenarios"

type queuedDoorLevel struct {
	*doorLevel
	queue []int32 // rows of inReach
}

// NewDoorsQueued returns the form dod-queued of doors.
func NewDoorsQueued(in *scenarios.Doors) scenarios.Form[scenarios.DoorsState] {
	return &queuedDoorLevel{newDoorLevel(in), make([]int32, in.N)}
}

func (l *queuedDoorLevel) Tick() {
	rowOf, queue, queued := l.rowOf, l.queue, 0
	for _, id := range l.move() {
		row := rowOf[id]
		queue[queued] = row
		queued += int(uint32(^row) >> 31) // 1 unless row is notInReach
	}
	for _, row := range queue[:queued] {
		l.deliver(l.inReach[row])
	}
}

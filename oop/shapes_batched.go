package oop

// shapes, sorted and with early loads.
//
//	fetch   [x . . .] [x . . .] [x . . .] ...    one load from each shape of a batch
//	update  [x x x x] [x x x x] [x x x x] ...    and then the work, on lines that have arrived
//
// A tick fetches what oop-sorted does, and an id and a pointer for each shape, but its
// misses overlap. See objectsPerBatch.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

type batchedShapes struct {
	*sortedShapes
	fetched uint32
}

// NewShapesBatched returns the form oop-batched of shapes.
func NewShapesBatched(in *scenarios.Shapes) scenarios.Form[[]scenarios.Shape] {
	return &batchedShapes{sortedShapes: newSortedShapes(in)}
}

func (l *batchedShapes) Tick() {
	l.changeTypes()
	objects, samples := l.objects, l.in.Samples
	for i := range l.groups {
		ids := l.groups[i].ids
		for batch := range slices.Chunk(l.groups[i].shapes, objectsPerBatch) {
			for _, id := range ids[:len(batch)] {
				l.fetched = objects[id].Angle
			}
			for _, s := range batch {
				s.update(samples)
			}
			ids = ids[len(batch):]
		}
	}
}

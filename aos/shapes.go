package aos

// shapes: values in one slice, each with a tag that a switch looks at.
//
//	[body 16|id|glow|type 5][body 16|id|glow|type 0] ...    28 bytes each
//
// A tick fetches 28 bytes per shape, and makes one jump through a table. A change
// of type is a store, but a new type means editing the switch in shapes_gen.go:
//
//	switch s := &shapes[i]; s.Type {
//	case 5:
//		s.Measure(samples, outlines.Type005)

import (
	"slices"

	"example.com/dodbench/scenarios"
)

type taggedShapes struct {
	in     *scenarios.Shapes
	tick   int
	shapes []scenarios.Shape // by id
}

// NewShapes returns the form aos of shapes.
func NewShapes(in *scenarios.Shapes) scenarios.Form[[]scenarios.Shape] { return newTaggedShapes(in) }

func newTaggedShapes(in *scenarios.Shapes) *taggedShapes {
	t := &taggedShapes{in: in, shapes: make([]scenarios.Shape, in.N)}
	for id := range t.shapes {
		t.shapes[id] = in.Shape(id)
	}
	return t
}

func (t *taggedShapes) Tick() {
	t.changeTypes()
	updateShapesBySwitch(t.shapes, t.in.Samples)
}

func (t *taggedShapes) changeTypes() {
	shapes := t.shapes
	for _, change := range t.in.Changes(t.tick) {
		s := &shapes[change.ID]
		s.Type, s.Glow = change.After(s.Type), 0
	}
	t.tick++
}

func (t *taggedShapes) Snapshot() []scenarios.Shape { return slices.Clone(t.shapes) }

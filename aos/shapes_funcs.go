package aos

// shapes, by function table: the tag picks a function instead of a case.
//
//	shapes   [body 16|id|glow|type 5][body 16|id|glow|type 0] ...
//	updates  [func 0][func 1][func 2] ...
//
// A tick fetches 28 bytes per shape, and makes one indirect call. Unlike a switch,
// the table can take a new type while the program runs.

import "example.com/dodbench/scenarios"

// A shapeUpdate is the code of one type.
type shapeUpdate func(s *scenarios.Shape, samples int)

type shapesByFunc struct {
	*taggedShapes
	updates []shapeUpdate // by type
}

// NewShapesByFunc returns the form aos-funcs of shapes.
func NewShapesByFunc(in *scenarios.Shapes) scenarios.Form[[]scenarios.Shape] {
	return newShapesByFunc(in)
}

func newShapesByFunc(in *scenarios.Shapes) *shapesByFunc {
	t := &shapesByFunc{taggedShapes: newTaggedShapes(in)}
	for _, update := range builtInShapeUpdates[:in.Types] {
		t.register(update)
	}
	return t
}

// register adds a type and returns its number.
func (t *shapesByFunc) register(update shapeUpdate) uint16 {
	t.updates = append(t.updates, update)
	return uint16(len(t.updates) - 1)
}

func (t *shapesByFunc) Tick() {
	t.changeTypes()
	shapes, updates, samples := t.shapes, t.updates, t.in.Samples
	for i := range shapes {
		s := &shapes[i]
		updates[s.Type](s, samples)
	}
}

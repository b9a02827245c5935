package oop

// shapes: a list of interface values, with the types in mixed order.
//
//	list  [type 5|ptr][type 0|ptr][type 7|ptr] ...    16 bytes each
//	              |           |           |
//	heap     [shape 28]  [shape 28]  [shape 28] ...   32 bytes each
//
// A tick fetches 16 + 32 bytes per shape, and makes one indirect call. Each type,
// in shapes_gen.go, reads like this:
//
//	type shape005 shapeObject
//
//	func (s *shape005) update(samples int) { s.Measure(samples, outlines.Type005) }

import "example.com/dodbench/scenarios"

// A shape is an object of any of the types.
type shape interface{ update(samples int) }

// A shapeObject is the fields that every type has.
type shapeObject struct{ scenarios.Shape }

// A shapeFactory gives an object the methods of one type. All types have the
// same fields, so the object stays where it is and pointers to it remain good.
type shapeFactory func(*shapeObject) shape

type shapeList struct {
	in        *scenarios.Shapes
	tick      int
	factories []shapeFactory // by type
	objects   []*shapeObject // by id; used only when a type changes
	shapes    []shape        // by id
}

// NewShapes returns the forms oop and oop-aged of shapes.
func NewShapes(in *scenarios.Shapes, heap Heap) scenarios.Form[[]scenarios.Shape] {
	return newShapeList(in, heap)
}

func newShapeList(in *scenarios.Shapes, heap Heap) *shapeList {
	l := &shapeList{in: in, objects: newShapeObjects(in, heap), shapes: make([]shape, in.N)}
	for _, factory := range builtInShapes[:in.Types] {
		l.register(factory)
	}
	for _, o := range l.objects {
		l.become(o, o.Type)
	}
	return l
}

func newShapeObjects(in *scenarios.Shapes, heap Heap) []*shapeObject {
	objects := make([]*shapeObject, in.N)
	for _, id := range heap.birthOrder(in.Seed, in.N) {
		objects[id] = &shapeObject{in.Shape(int(id))}
	}
	return objects
}

// register adds a type and returns its number.
func (l *shapeList) register(factory shapeFactory) uint16 {
	l.factories = append(l.factories, factory)
	return uint16(len(l.factories) - 1)
}

func (l *shapeList) Tick() {
	for _, change := range l.in.Changes(l.tick) {
		o := l.objects[change.ID]
		l.become(o, change.After(o.Type))
	}
	l.tick++
	samples := l.in.Samples
	for _, s := range l.shapes {
		s.update(samples)
	}
}

func (l *shapeList) become(o *shapeObject, shapeType uint16) {
	o.Type, o.Glow = shapeType, 0
	l.shapes[o.ID] = l.factories[shapeType](o)
}

func (l *shapeList) Snapshot() []scenarios.Shape { return shapeStates(l.objects) }

func shapeStates(objects []*shapeObject) []scenarios.Shape {
	all := make([]scenarios.Shape, len(objects))
	for id, o := range objects {
		all[id] = o.Shape
	}
	return all
}

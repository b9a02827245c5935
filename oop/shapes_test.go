package oop

import (
	"testing"

	"example.com/dodbench/scenarios"
)

type square shapeObject

func (s *square) update(int) { s.Area = s.Size * s.Size }

func TestNewShapeTypeNeedsNoEditToTheOthers(t *testing.T) {
	in, err := scenarios.NewShapes(scenarios.Config{N: 50, Set: map[string]float64{"changes": 0}})
	if err != nil {
		t.Fatal(err)
	}
	l := newShapeList(in, Fresh)
	held, neighbor := l.objects[7], l.objects[8]
	l.become(held, l.register(func(o *shapeObject) shape { return (*square)(o) }))
	l.Tick()

	if first := in.Shape(7); held.Type != 8 || held.Area != first.Size*first.Size || held.Angle != first.Angle {
		t.Errorf("a pointer from before the change leads to %+v, want a square made of %+v", held, first)
	}
	if first := in.Shape(8); neighbor.Type != first.Type || neighbor.Angle != first.Angle+first.Spin {
		t.Errorf("the next shape went from %+v to %+v, want one turn", first, neighbor)
	}
}

package aos

import (
	"testing"

	"example.com/dodbench/scenarios"
)

func TestFunctionTableTakesANewShapeType(t *testing.T) {
	in, err := scenarios.NewShapes(scenarios.Config{N: 50, Set: map[string]float64{"changes": 0}})
	if err != nil {
		t.Fatal(err)
	}
	form := newShapesByFunc(in)
	form.shapes[7].Type = form.register(func(s *scenarios.Shape, _ int) { s.Area = -1 })
	form.Tick()
	for id, s := range form.Snapshot() {
		if turned := s.Angle != in.Shape(id).Angle; turned == (id == 7) || id == 7 && s.Area != -1 {
			t.Errorf("%+v: shape 7 should run only the new code, and the others only their own", s)
		}
	}
}

package dod

import (
	"testing"

	"example.com/dodbench/scenarios"
)

func TestNewShapeTypeNeedsNoEditToTheOthers(t *testing.T) {
	in, err := scenarios.NewShapes(scenarios.Config{N: 50, Set: map[string]float64{"changes": 0}})
	if err != nil {
		t.Fatal(err)
	}
	w, untouched := newShapeTables(in), newShapeTables(in)
	square := w.register(shapeFactory{glows: true, measure: func(rows []shapeRow, _ int) {
		for i := range rows {
			rows[i].Area = rows[i].Size * rows[i].Size
		}
	}})
	w.insert(w.remove(7), square)
	w.Tick()
	untouched.Tick()

	want := untouched.Snapshot()
	want[7] = in.Shape(7)
	want[7].Type, want[7].Area, want[7].Glow = 8, want[7].Size*want[7].Size, 1 // it is in both of its tables
	for id, got := range w.Snapshot() {
		if got != want[id] {
			t.Errorf("got %+v, want %+v", got, want[id])
		}
	}
}

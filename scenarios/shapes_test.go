package scenarios_test

import (
	"math"
	"regexp"
	"strings"
	"testing"

	"example.com/dodbench/dod"
	"example.com/dodbench/scenarios"
)

func newShapes(t *testing.T, n int, set map[string]float64) scenarios.Form[[]scenarios.Shape] {
	t.Helper()
	in, err := scenarios.NewShapes(scenarios.Config{N: n, Seed: 3, Set: set})
	if err != nil {
		t.Fatal(err)
	}
	return dod.NewShapes(in)
}

// outlineOf interprets a type's number as its program, in double precision.
func outlineOf(shapeType int, t float64) float64 {
	v := t
	for step, digits := 0, shapeType; step < 4; step, digits = step+1, digits/4 {
		c := float64(257+4*shapeType+step) / 2048
		v = [...]float64{v*t + c, v*v - c, v*c + t, (c - v) * t}[digits%4]
	}
	return v
}

func TestShapeRules(t *testing.T) {
	const samples = 3
	form := newShapes(t, 3000, map[string]float64{"types": 256, "work": samples, "changes": 20})
	seen := map[uint16]bool{}
	for tick := range 6 {
		before := form.Snapshot()
		form.Tick()
		for id, got := range form.Snapshot() {
			want, area := before[id], 0.0
			for range samples {
				want.Angle += want.Spin
				area += float64(want.Size) * outlineOf(int(got.Type), float64(want.Angle/65536)/65536)
			}
			if got.Type != want.Type {
				want.Type, want.Glow = got.Type, 0
			}
			if got.Type%4 == 3 {
				want.Glow++
			}
			want.Area, seen[got.Type] = got.Area, true
			if got != want || math.Abs(float64(got.Area)-area) > 1e-4*(1+math.Abs(area)) {
				t.Fatalf("tick %d: %+v, want %+v with area %v", tick, got, want, area)
			}
		}
	}
	if len(seen) != 256 {
		t.Errorf("%d types were in use, want 256", len(seen))
	}
}

// The ticks go round the input's cycle more than once at the higher rates.
func TestShapesChangeTypeAtTheirRate(t *testing.T) {
	const n, ticks = 2000, 80
	for _, c := range []struct{ types, changes, want float64 }{
		{8, 0, 0}, {8, 0.025, 40}, {8, 1, 1600}, {3, 50, 80_000}, {2, 100, 160_000}, {1, 100, 0},
	} {
		form := newShapes(t, n, map[string]float64{"types": c.types, "changes": c.changes})
		changed, before := 0.0, form.Snapshot()
		for range ticks {
			form.Tick()
			after := form.Snapshot()
			for id, s := range after {
				if s.Type != before[id].Type {
					changed++
				}
			}
			before = after
		}
		perType := make([]float64, int(c.types))
		for _, s := range before {
			perType[s.Type]++
		}
		for _, count := range perType {
			if mean := n / c.types; changed != c.want || math.Abs(count-mean) > 5*math.Sqrt(mean) {
				t.Fatalf("%+v: %v changes, and %v shapes per type", c, changed, perType)
			}
		}
	}
}

// The sweep over types is about code size, so each type must have its own copy of
// its whole update in every form, and not a call to something shared.
func TestShapeTypesAreInlined(t *testing.T) {
	multiplies := regexp.MustCompile(`/outlines_gen\.go:(\d+)\)\t(MULSS|FMULS)`)
	for dir, forms := range map[string]int{"oop": 1, "aos": 2, "dod": 1} {
		listing, copies := compilerListing(t, "../"+dir), map[string]int{}
		for line := range strings.Lines(listing) {
			if strings.Contains(line, "outlines") {
				if match := multiplies.FindStringSubmatch(line); match != nil {
					copies[match[1]]++
				}
			}
		}
		inlined := 0
		for _, count := range copies {
			inlined += min(count, forms)
		}
		if want := forms * 4 * scenarios.ShapeTypes; inlined != want {
			t.Errorf("%s has %d of the steps of the outlines inlined, want %d", dir, inlined, want)
		}
	}
}

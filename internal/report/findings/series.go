package findings

import (
	"cmp"
	"slices"
	"strings"

	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/suite"
)

// A Series is two or more points that differ only in one parameter, or in n.
type Series struct {
	Axis   suite.Param
	Fixed  string // what the points have in common, such as "n=64K"; may be empty
	Points []*Point
	X      []float64 // ascending
}

// OverSizes reports whether the series varies n.
func (s Series) OverSizes() bool { return s.Axis.Key == sizeAxis.Key }

var sizeAxis = suite.Param{Key: "n", Doc: "number of entities"}

func findSeries(s *Scenario) []Series {
	var all []Series
	for _, axis := range append([]suite.Param{sizeAxis}, s.Params...) { // not the seed, whose values have no order
		all = append(all, seriesAlong(s, axis)...)
	}
	return all
}

func seriesAlong(s *Scenario, axis suite.Param) []Series {
	var all []Series
	for _, p := range s.Points {
		if _, ok := coordinate(p, axis.Key); !ok {
			continue
		}
		fixed := s.labelWithout(p, axis.Key)
		i := slices.IndexFunc(all, func(series Series) bool { return series.Fixed == fixed })
		if i < 0 {
			i, all = len(all), append(all, Series{Axis: axis, Fixed: fixed})
		}
		all[i].Points = append(all[i].Points, p)
	}
	x := func(p *Point) float64 { v, _ := coordinate(p, axis.Key); return v }
	for i := range all {
		slices.SortFunc(all[i].Points, func(a, b *Point) int { return cmp.Compare(x(a), x(b)) })
		for _, p := range all[i].Points {
			all[i].X = append(all[i].X, x(p))
		}
	}
	return slices.DeleteFunc(all, func(series Series) bool { return len(series.Points) < 2 })
}

func coordinate(p *Point, key string) (float64, bool) {
	if i := slices.IndexFunc(p.Set, func(s suite.Setting) bool { return s.Key == key }); i >= 0 {
		return p.Set[i].Value, true
	}
	return float64(p.N), key == sizeAxis.Key
}

// Label writes a point for people: "n=64K, hurt=3%".
func (s *Scenario) Label(p *Point) string { return s.labelWithout(p, "") }

// Defaults writes the parameters that some point leaves at their default:
// "hurt=10%". It is empty if there are none.
func (s *Scenario) Defaults() string {
	var parts []string
	for _, param := range s.Params {
		if slices.ContainsFunc(s.Points, func(p *Point) bool { _, set := coordinate(p, param.Key); return !set }) {
			parts = append(parts, param.Key+"="+human.Exact(param.Default)+param.Unit)
		}
	}
	return strings.Join(parts, ", ")
}

// Headings splits the labels of several points into what all share and the rest.
func (s *Scenario) Headings(points []*Point) (shared string, headings []string) {
	parts := func(p *Point) []string { return strings.Split(s.Label(p), ", ") }
	varies := func(part string) bool {
		return len(points) == 1 || slices.ContainsFunc(points, func(p *Point) bool { return !slices.Contains(parts(p), part) })
	}
	for _, p := range points {
		headings = append(headings, strings.Join(slices.DeleteFunc(parts(p), func(part string) bool { return !varies(part) }), ", "))
	}
	return strings.Join(slices.DeleteFunc(parts(points[0]), varies), ", "), headings
}

func (s *Scenario) labelWithout(p *Point, key string) string {
	var parts []string
	if key != sizeAxis.Key {
		parts = append(parts, "n="+human.Size(p.N))
	}
	for _, setting := range p.Set {
		if setting.Key != key {
			parts = append(parts, setting.Key+"="+human.Exact(setting.Value)+s.Param(setting.Key).Unit)
		}
	}
	return strings.Join(parts, ", ")
}

// Tick writes a value of the series' axis: "64K" or "3%".
func (s Series) Tick(x float64) string {
	if s.OverSizes() {
		return human.Size(int(x))
	}
	return human.Exact(x) + s.Axis.Unit
}

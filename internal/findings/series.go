package findings

import (
	"cmp"
	"slices"
	"strings"

	"example.com/dodbench/internal/human"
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
	axes := []suite.Param{sizeAxis}
	for _, p := range s.Points {
		for _, setting := range p.Set {
			if axis := s.Param(setting.Key); !slices.Contains(axes, axis) {
				axes = append(axes, axis)
			}
		}
	}
	var all []Series
	for _, axis := range axes {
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

// Headings returns the labels of points without the parts that all of them share.
func (s *Scenario) Headings(points []*Point) []string {
	headings := make([]string, len(points))
	for i, p := range points {
		parts := slices.DeleteFunc(strings.Split(s.Label(p), ", "), func(part string) bool {
			lacks := func(other *Point) bool { return !slices.Contains(strings.Split(s.Label(other), ", "), part) }
			return len(points) > 1 && !slices.ContainsFunc(points, lacks)
		})
		headings[i] = strings.Join(parts, ", ")
	}
	return headings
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

package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"example.com/dodbench/internal/suite"
)

// A Selection says which cases to measure. An empty filter lets everything pass.
type Selection struct {
	Preset    Preset
	Scenarios []string
	Forms     []string
	Sizes     []int
	// Set replaces the preset's sweeps with every combination of these values.
	// The key "n" replaces its sizes too.
	Set map[string][]float64
	// Memory is the number of bytes that one benchmark may use, or 0 for any.
	Memory uint64
}

// Plan returns the cases that sel selects, or an error that names what is wrong
// with it.
func (sel Selection) Plan() (suite.Plan, error) {
	chosen, err := sel.scenarios()
	if err != nil {
		return suite.Plan{}, err
	}
	if err := sel.checkFilters(chosen); err != nil {
		return suite.Plan{}, err
	}
	var plan suite.Plan
	for _, s := range chosen {
		before := len(plan.Cases)
		for _, p := range sel.points(s) {
			if err := Config(p.Point).Check(s.Params); err != nil {
				return suite.Plan{}, fmt.Errorf("%s: %w", s.Name, err)
			}
			if len(sel.Sizes) == 0 || slices.Contains(sel.Sizes, p.N) {
				sel.addCases(&plan, s, p)
			}
		}
		if len(plan.Cases) > before {
			plan.Scenarios = append(plan.Scenarios, s.Describe())
		}
	}
	if len(plan.Cases) == 0 {
		reason := "no scenario has both a chosen form and a chosen size"
		if len(plan.Skipped) > 0 {
			reason = plan.Skipped[0]
		}
		return plan, errors.New("nothing to measure: " + reason)
	}
	return plan, nil
}

// scenarios returns those named or, failing that, those which have a parameter
// that sel sets or, failing that, all.
func (sel Selection) scenarios() ([]*Scenario, error) {
	for _, name := range sel.Scenarios {
		if _, err := Find(name); err != nil {
			return nil, err
		}
	}
	if len(sel.Scenarios) > 0 {
		return slices.DeleteFunc(All(), func(s *Scenario) bool { return !slices.Contains(sel.Scenarios, s.Name) }), nil
	}
	affected := slices.DeleteFunc(All(), func(s *Scenario) bool {
		return !slices.ContainsFunc(s.keys(), func(key string) bool { return sel.Set[key] != nil })
	})
	if len(affected) > 0 {
		return affected, nil
	}
	return All(), nil
}

func (s *Scenario) keys() []string {
	var keys []string
	for _, p := range s.Params {
		keys = append(keys, p.Key)
	}
	return keys
}

// checkFilters refuses a form, a key or a size that none of the scenarios has.
func (sel Selection) checkFilters(chosen []*Scenario) error {
	forms := formNames(chosen...)
	for _, name := range sel.Forms {
		if !slices.Contains(forms, name) {
			return unknown("form", name, forms)
		}
	}
	keys := map[string]bool{"n": true, seedKey: true}
	for _, s := range chosen {
		for _, key := range s.keys() {
			keys[key] = true
		}
	}
	for _, key := range slices.Sorted(maps.Keys(sel.Set)) {
		if !keys[key] {
			return unknown("parameter", key, slices.Sorted(maps.Keys(keys)))
		}
	}
	if err := cmp.Or(sel.checkWhole("n", 1, 1<<30), sel.checkWhole(seedKey, 0, 1<<53)); err != nil {
		return err
	}
	sizes := map[int]bool{}
	for _, s := range chosen {
		for _, p := range sel.points(s) {
			sizes[p.N] = true
		}
	}
	for _, n := range sel.Sizes {
		if !sizes[n] {
			return fmt.Errorf("the %s preset has no size %d here, only %v; --set n=%[2]d measures a size of your own",
				sel.Preset.Name, n, slices.Sorted(maps.Keys(sizes)))
		}
	}
	return nil
}

func (sel Selection) checkWhole(key string, lo, hi int64) error {
	for _, v := range sel.Set[key] {
		if !(v >= float64(lo) && v <= float64(hi)) || v != math.Trunc(v) {
			return fmt.Errorf("%s=%s is out of range: %[1]s is a whole number from %[3]d to %d",
				key, strconv.FormatFloat(v, 'f', -1, 64), lo, hi)
		}
	}
	return nil
}

// A plannedPoint is a point and the instruments that measure it besides the clock.
type plannedPoint struct {
	suite.Point
	simulate bool
}

// points returns where a scenario is measured, before the filters.
func (sel Selection) points(s *Scenario) []plannedPoint {
	cases := sel.Preset.Cases(s)
	var points []plannedPoint
	for _, n := range sel.Set["n"] {
		points = append(points, plannedPoint{suite.Point{N: int(n)}, int(n) <= slices.Max(s.Full.Simulated)})
	}
	if points == nil {
		for _, n := range cases.Sizes {
			points = append(points, plannedPoint{suite.Point{N: n}, slices.Contains(cases.Simulated, n)})
		}
	}
	if len(sel.Set) == 0 {
		for _, sweep := range cases.Sweeps {
			points = append(points, cross([]plannedPoint{{Point: suite.Point{N: sweep.N}}}, sweep.Key, sweep.Values)...)
		}
	}
	for _, key := range append(s.keys(), seedKey) {
		if values := sel.Set[key]; values != nil {
			points = cross(points, key, values)
		}
	}
	return points
}

// cross returns each point once for each value of key.
func cross(points []plannedPoint, key string, values []float64) []plannedPoint {
	var crossed []plannedPoint
	for _, p := range points {
		for _, v := range values {
			q := p
			q.Set = append(slices.Clone(p.Set), suite.Setting{Key: key, Value: v})
			crossed = append(crossed, q)
		}
	}
	return crossed
}

// addCases adds the chosen forms at one point, or the reason for leaving them out.
func (sel Selection) addCases(plan *suite.Plan, s *Scenario, p plannedPoint) {
	skip := func(format string, args ...any) {
		if text := fmt.Sprintf(format, args...); !slices.Contains(plan.Skipped, text) {
			plan.Skipped = append(plan.Skipped, text)
		}
	}
	need := uint64(p.N) * uint64(s.PeakBytes)
	for _, f := range s.Forms {
		switch {
		case len(sel.Forms) > 0 && !slices.Contains(sel.Forms, f.Name):
		case s.MaxN > 0 && p.N > s.MaxN:
			skip("%s skips n=%d: it goes up to n=%d.", s.Name, p.N, s.MaxN)
		case sel.Memory > 0 && need > sel.Memory:
			skip("%s skips n=%d: it needs about %d MiB of memory, and %d MiB can be spared.", s.Name, p.N, need>>20, sel.Memory>>20)
		case f.Skip != nil && f.Skip(Config(p.Point)) != "":
			skip("%s skips %s %s.", s.Name, f.Name, f.Skip(Config(p.Point)))
		default:
			plan.Cases = append(plan.Cases, suite.Case{
				Scenario: s.Name, Form: f.Name, Point: p.Point, Entities: s.Entities(p.N), Simulate: p.simulate,
			})
		}
	}
}

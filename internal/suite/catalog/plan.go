package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"example.com/dodbench/internal/cli/suggest"
	"example.com/dodbench/internal/suite"
)

// A Selection says which cases to measure. An empty filter lets everything pass.
type Selection struct {
	Preset    Preset
	Scenarios []string
	Forms     []string
	Sizes     []int
	// Set replaces the preset's sweeps with every combination of these values.
	// The key "n" replaces its sizes too, and [BetweenKey] times each case in a frame as well.
	Set map[string][]float64
	// Memory is the number of bytes that one benchmark may use, or 0 for any.
	Memory uint64
	// FrameBudget, if set, replaces that of every scenario.
	FrameBudget time.Duration
	// Instruments are those to use besides the clock.
	Instruments Instruments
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
			sel.assignInstruments(s, plan.Cases[before:], before == 0)
			plan.Conditions = append(plan.Conditions, sel.conditionsOf(s, plan.Cases[before:])...)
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
	sel.planDistribution(&plan)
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
			return suggest.Unknown("form", name, forms)
		}
	}
	keys := map[string]bool{"n": true, seedKey: true, BetweenKey: true}
	for _, s := range chosen {
		for _, key := range s.keys() {
			keys[key] = true
		}
	}
	for _, key := range slices.Sorted(maps.Keys(sel.Set)) {
		if !keys[key] {
			return suggest.Unknown("parameter", key, slices.Sorted(maps.Keys(keys)))
		}
	}
	if err := cmp.Or(sel.checkWhole("n", 1, 1<<30), sel.checkWhole(seedKey, 0, 1<<53)); err != nil {
		return err
	}
	for _, mebibytes := range sel.Set[BetweenKey] {
		if err := checkBetween(mebibytes); err != nil {
			return err
		}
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

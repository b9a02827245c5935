// Package suitegate tells package measure about this suite's own benchmarks.
package suitegate

import (
	"example.com/dodbench/internal/gate/measure"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/internal/suite/catalog"
	"example.com/dodbench/internal/suite/suitesource"
)

// Package holds the suite's benchmarks.
const Package = suitesource.Benchmarks

// Harness returns how to run the benchmarks of a preset.
func Harness(preset string) measure.Harness {
	return measure.Harness{Package: Package, Needs: needs, Period: period, Args: func(bench string) []string {
		if bench == "" {
			return []string{"-" + suite.PresetFlag + "=" + preset}
		}
		return []string{"-" + suite.CaseFlag + "=" + bench}
	}}
}

// needs knows nothing of a form that is newer than this program.
func needs(bench string) (vector, parallel bool) {
	c, _ := suite.ParseCase(bench)
	scenario, err := catalog.Find(c.Scenario)
	if err != nil {
		return false, false
	}
	form, _ := scenario.Form(c.Form)
	return form.Vector, form.Parallel
}

func period(bench string) int {
	c, _ := suite.ParseCase(bench)
	if scenario, err := catalog.Find(c.Scenario); err == nil && scenario.Cycle != nil {
		return scenario.Cycle(catalog.Config(c.Point))
	}
	return 0
}

package lineup

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/dodbench/internal/suite"
)

// What a time is divided by.
const (
	perElement = "element"
	perOp      = "op"
)

var notInScenarioNames = regexp.MustCompile(`^[^a-z]+|[^a-z0-9]+`)

func newPlan(contests []contest, benchmarks int) suite.Plan {
	plan := suite.Plan{Cases: make([]suite.Case, benchmarks)}
	severalPackages := slices.ContainsFunc(contests, func(c contest) bool {
		return c.first().Package != contests[0].first().Package
	})
	scenarioNames, titles := unique{}, unique{}
	for _, c := range contests {
		const longestName = 40 // it goes into the names of files
		title := c.function + c.words
		name := cmp.Or(notInScenarioNames.ReplaceAllString(strings.ToLower(title), ""), "benchmark")
		if severalPackages {
			title += " in " + c.first().Package
		}
		s := c.scenario(scenarioNames.take(name[:min(len(name), longestName)], "%s%d"), titles.take(title, "%s (%d)"))
		for _, side := range c.sides {
			for _, m := range side.members {
				plan.Cases[m.index] = side.caseOf(m, s)
			}
		}
		plan.Scenarios = append(plan.Scenarios, s)
	}
	return plan
}

// unique holds how often each text was asked for.
type unique map[string]int

// take returns text, or if that is taken, text and a number in the given format.
func (u unique) take(text, numbered string) string {
	free := text
	for u[free] > 0 {
		u[text]++
		free = fmt.Sprintf(numbered, text, u[text])
	}
	u[free]++
	return free
}

func (c contest) scenario(name, title string) suite.Scenario {
	s := suite.Scenario{Name: name, Entity: perOp, Source: &suite.Source{Title: title, Package: c.first().Package, By: c.by}}
	forms := unique{}
	for i, side := range c.sides {
		c.sides[i].name = forms.take(side.name, "%s (%d)")
		s.Forms = append(s.Forms, suite.Form{Name: c.sides[i].name, Rung: i})
		if i > 0 {
			s.Forms[i].Parent = s.Forms[0].Name
		}
	}
	numeric, keys := c.sides[0].numeric, unique{}
	size := sizeAmong(numeric)
	for i, d := range numeric {
		unnamed := "number"
		if i == size {
			unnamed = "n"
		}
		param := suite.Param{Key: keys.take(cmp.Or(d.name(), unnamed), "%s%d"), Spellings: c.spellings(i)}
		if i == size {
			s.Entity, s.Source.Size = perElement, &param
		} else {
			s.Params = append(s.Params, param)
		}
	}
	return s
}

// spellings returns the values of the ith numeric dimension.
func (c contest) spellings(i int) map[string]string {
	spellings := map[string]string{}
	for _, side := range c.sides {
		d := side.numeric[i]
		for _, m := range side.members {
			value := m.parts[d.index].Value
			spellings[suite.Decimal(d.axis.At[value])] = d.axis.Label[value]
		}
	}
	return spellings
}

func (side side) caseOf(m member, s suite.Scenario) suite.Case {
	c := suite.Case{Scenario: s.Name, Form: side.name, Package: m.Package, Benchmark: m.Name}
	size := sizeAmong(side.numeric)
	for i, d := range side.numeric {
		if number := d.axis.At[m.parts[d.index].Value]; i == size {
			c.N = int(number)
		} else {
			c.Set = append(c.Set, suite.Setting{Key: s.Params[len(c.Set)].Key, Value: number})
		}
	}
	c.Entities = max(1, c.N)
	return c
}
